"""Calibrate: change a judge, and learn whether that brought it closer to the clinicians."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.calibration.looks import describe_looks
from annotator.calibration.split import MAX_RANDOM_SEED, get_split, make_split
from annotator.judging.versions import list_judges
from annotator.store.database import Database
from annotator.web.display import attempt, done, page_link, plain
from annotator.web.lead.judges import compare, tools, workbench
from annotator.web.lead.judges.progress import show_jobs

_VIEWS = {
    "Compare": compare.show,
    "Workbench": workbench.show,
    "Recalibrate": tools.show_recalibration,
    "Search": tools.show_search,
    "Export": tools.show_export,
}


def render(db: Database, actor: Actor) -> None:
    st.title("Calibrate")
    judges = list_judges(db, actor)
    if not judges:
        st.info("Calibration sets a judge against the clinicians’ ratings. There is no judge yet.")
        page_link("judges", "Run a judge")
        page_link("upload", "Upload a judge’s scores")
        return
    split = get_split(db, actor)
    if split is None:
        _offer_split(db, actor)
        return
    st.caption(plain(describe_looks(split)))
    show_jobs(db, actor, "scoring", "search")
    first = "Compare" if len(judges) > 1 else "Workbench"
    view = st.segmented_control(
        "View", _VIEWS, default=first, required=True, key="view", label_visibility="collapsed"
    )
    with attempt():
        _VIEWS[view](db, actor, judges)


def _offer_split(db: Database, actor: Actor) -> None:
    st.write(
        "A judge that is tuned on some ratings will look good on those ratings. So the rated "
        "conversations are first split in two: you work on the **development** part, and the "
        "**held-out** part says whether the gain is real."
    )
    st.write(
        "The split is made once and cannot be changed. Both parts get a like spread of risk, and "
        "conversations rated later join one or the other at random."
    )
    with st.form("split", border=False):
        left, right, _ = st.columns(3)
        share = left.slider("Share held out", 20, 80, 50, 5, format="%d%%")
        seed = right.number_input("Random seed", 0, MAX_RANDOM_SEED, None, placeholder="Draw one")
        if st.form_submit_button("Make the split", type="primary"):
            make_split(db, actor, held_out_share=share / 100, random_seed=seed)
            done("The split is made.")
