"""The lead's first page: the answer, then where the study stands."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.reports.parts.answers import QUESTION, meaning, verdict_blocks, warning_blocks
from annotator.reports.sections import Text
from annotator.store.database import Database
from annotator.study.status import StudyStatus, get_status, list_steps, next_step
from annotator.web.display import page_link, plain
from annotator.web.lead.results.blocks import show_blocks
from annotator.web.lead.results.common import Shown, choose_view, results_page


def render(db: Database, actor: Actor) -> None:
    status = get_status(db, actor)
    if status.ratings:
        results_page(db, actor, QUESTION, _answer)
    else:
        st.title("Overview", anchor=False)
        st.write(
            "Once clinicians have rated some items, this page says for each dimension whether "
            "the judge is as good as a second clinician."
        )
        step = next_step(list_steps(status))
        st.info(f"**Next: {plain(step.title)}.** {plain(step.advice)}")
        page_link("setup", "Go to Set up")
    if status.conversations:
        _standing(status)


def _answer(shown: Shown) -> None:
    if shown.views:
        view = choose_view(shown.views, "overview view")
        if len(shown.views) == 1:
            st.caption(plain(view.title))
        show_blocks([*verdict_blocks(view), *([Text(meaning(shown.data))] if view.judge else [])])
        with st.container(horizontal=True):
            page_link("agreement", "The figures behind this")
            page_link("disagreements", "Read the disagreements")
            page_link("export", "Download the report")
    show_blocks(warning_blocks(shown.results))


def _standing(status: StudyStatus) -> None:
    st.subheader("The study so far", anchor=False)
    counts = {
        "Conversations": status.conversations,
        "Turns": status.turns,
        "Judges": status.judges,
        "Active raters": status.raters,
        "Ratings": status.ratings,
    }
    for column, (name, count) in zip(st.columns(len(counts)), counts.items(), strict=True):
        column.metric(name, f"{count:,}")
    for each in status.rounds:
        words = f"{each.name} ({each.status}): {each.finished:,} of {each.items:,} items finished"
        st.progress(min(each.finished / max(each.items, 1), 1.0), plain(words))
