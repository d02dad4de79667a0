"""The rater's only page. Streamlit hands the component a name; all else comes by its routes."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.rating.raters import outbox_owner
from annotator.store.database import Database

# A module is evaluated once however often Streamlit calls this, so the page is mounted once.
_LOADER = """
export default function ({ data, parentElement }) {
  import(new URL("./api/page/main.js", document.baseURI)).then(
    ({ mount }) => mount(data),
    () => { parentElement.textContent = "The page did not load. Please reload it."; },
  );
}
"""


def render(db: Database, actor: Actor) -> None:
    component = st.components.v2.component("rating", js=_LOADER, isolate_styles=False)
    component(key="rating", data={"owner": outbox_owner(db, actor), "name": actor.name})
