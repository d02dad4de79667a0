"""The way on from a page of the guided path."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.store.database import Database
from annotator.study.status import get_status, list_steps, next_step
from annotator.web.display import page_link


def show_next_step(db: Database, actor: Actor, here: str) -> None:
    """A link to the study's next step, unless it is taken on the page at the address `here`."""
    step = next_step(list_steps(get_status(db, actor)))
    if step.page != here:
        page_link(step.page, f"Next: {step.title.lower()}")


def show_nothing_yet(db: Database, actor: Actor, here: str, message: str) -> None:
    """An empty page's explanation, with the way on."""
    st.info(message)
    show_next_step(db, actor, here)
