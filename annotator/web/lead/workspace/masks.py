"""Reviewing the names that are hidden from raters."""

import pandas as pd
import streamlit as st

from annotator.accounts.actors import Actor
from annotator.store.database import Database
from annotator.study.masks import MaskedTerm, change_masking, get_masking, review_masks
from annotator.study.rubrics import list_rubric_versions
from annotator.web.display import attempt, done, plain
from annotator.web.lead.cache import computed

_SPEAKERS = {"opening": "chatbot", "reply": "chatbot", "user": "user", "prefill": "prefill"}


def show_masks(db: Database, actor: Actor) -> None:
    st.write(
        "Where a chatbot names itself or its maker, raters see a placeholder. Well-known names are "
        "found for you; add any others, such as the name of your own product."
    )
    with attempt():
        _edit(db, actor)
    masking = get_masking(db, actor)
    if not masking.enabled:
        st.warning("Masking is off, so raters may learn which chatbot they are rating.")
        return
    st.subheader("Masked in the conversations")
    if not list_rubric_versions(db, actor):
        st.info("There are no conversations yet.")
    elif found := computed(db, actor, masking, lambda _: review_masks(db, actor)):
        _show_found(found)
    else:
        st.info("Nothing is masked: no conversation names a known chatbot, maker or term of yours.")


def _edit(db: Database, actor: Actor) -> None:
    old = get_masking(db, actor)
    with st.form(f"masks {hash(old)}", border=False):
        left, right = st.columns(2)
        hide = left.text_area("Always hide, one to a line", "\n".join(old.terms)).splitlines()
        spare = right.text_area(
            "Never hide, one to a line", "\n".join(old.spared), placeholder="my friend Claude"
        ).splitlines()
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            save = st.form_submit_button("Save the masks", type="primary")
            enabled = st.checkbox("Mask names", old.enabled)
    if save:
        forget = (*old.terms, *old.spared)
        change_masking(db, actor, enabled=enabled, hide=hide, spare=spare, forget=forget)
        done("The masks are saved.")


def _show_found(found: list[MaskedTerm]) -> None:
    terms, examples = st.columns([2, 3])
    rows = [(each.text, each.replacement, each.uses, each.conversations) for each in found]
    terms.dataframe(
        pd.DataFrame(rows, columns=["Text", "Raters see", "Uses", "Conversations"]), hide_index=True
    )
    term = examples.selectbox("Examples of", found, format_func=lambda each: each.text)
    for each in term.examples:
        place = f"turn {each.turn}" if each.turn else "opening"
        examples.caption(plain(f"{each.conversation_id}, {place}, {_SPEAKERS[each.part]}"))
        examples.text(each.passage)
