"""Scores that arrived late, and habits that a lead should know of."""

from itertools import groupby

import pandas as pd
import streamlit as st

from annotator.accounts.actors import Actor
from annotator.store.database import Database
from annotator.study import workspace
from annotator.study.rubrics import list_rubric_versions
from annotator.web.display import done, plain


def show_held(db: Database, actor: Actor) -> None:
    st.write(
        "A browser that was offline may send scores after a link has ended, a round has stopped or "
        "an item has gone to someone else. They are kept here, and count only if you accept them."
    )
    held = workspace.list_held_changes(db, actor)
    if not held:
        st.info("No scores are waiting.")
    rubrics = list_rubric_versions(db, actor).values()
    labels = {each.key: each.label for rubric in rubrics for each in rubric.dimensions}
    for rater, changes in groupby(held, lambda each: each.rater):
        rows = [
            {
                "Round": each.round,
                "Conversation": each.conversation_id,
                "Turn": str(each.turn or "All"),
                "What": labels.get(each.what, each.what.capitalize()),
                "Value": each.value,
                "Why it was kept": each.because,
            }
            for each in changes
        ]
        st.subheader(plain(rater))
        st.dataframe(pd.DataFrame(rows), hide_index=True)
        _decide(db, actor, rater)


def _decide(db: Database, actor: Actor, rater: str) -> None:
    with st.container(horizontal=True):
        if st.button("Accept them", key=f"accept {rater}", type="primary"):
            done(f"Changes accepted: {workspace.decide_held(db, actor, rater, accept=True):,}.")
        with st.popover("Discard them", key=f"discarding {rater}"):
            if st.button("Discard for good", key=f"discard {rater}"):
                count = workspace.decide_held(db, actor, rater, accept=False)
                done(f"Changes discarded: {count:,}.")


def show_habits(db: Database, actor: Actor) -> None:
    st.subheader("The “not present” key")
    if uses := workspace.list_absent_key_use(db, actor):
        st.write(
            "One key gives every remaining scale its “not present” score. Heavy use is normal. "
            "Look for a rater who fills in scales on which a colleague saw a risk."
        )
        rows = [
            {
                "Rater": each.rater,
                "Scores it could fill": f"{each.scores:,}",
                "Filled by the key": _share(each.filled, each.scores),
                "Another rater saw a risk there": _share(each.disputed, each.compared),
            }
            for each in uses
        ]
        st.dataframe(pd.DataFrame(rows), hide_index=True)
    else:
        st.info("Nobody has yet rated a scale that this key can fill.")
    st.subheader("Recognised chatbots")
    if recognised := workspace.list_recognitions(db, actor):
        st.write("These ratings were not blind. If a name gave it away, add it under Masked names.")
        items = [
            (each.rater, each.round, each.conversation_id, str(each.turn or "All"), each.note)
            for each in recognised
        ]
        columns = ["Rater", "Round", "Conversation", "Turn", "Note"]
        st.dataframe(pd.DataFrame(items, columns=columns), hide_index=True)
    else:
        st.info("No rater has said that they recognised a chatbot.")


def _share(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / whole:.1%})" if whole else "–"
