"""What the results pages share: the figures, and controls that leave them standing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from annotator.accounts.actors import Actor, Role, require
from annotator.accounts.sign_in import recognise
from annotator.analysis.data import StudyData
from annotator.analysis.results import Results, analyse
from annotator.calibration.looks import withhold_unseen
from annotator.errors import NotAllowedError
from annotator.reports.numbers import listed
from annotator.reports.parts.views import View, views
from annotator.store.database import Database
from annotator.store.rubrics import read_rubric_versions
from annotator.web.display import attempt, page_link, plain
from annotator.web.lead.cache import computed
from annotator.web.requests import COOKIE


@dataclass(frozen=True, eq=False)
class Shown:
    """`data` and `results` leave out the `withheld` judges."""

    data: StudyData
    results: Results
    views: list[View]
    withheld: tuple[str, ...]


def has_rubric(db: Database, actor: Actor) -> bool:
    with db.read() as connection:
        require(connection, actor, Role.LEAD)
        return bool(read_rubric_versions(connection))


def current_results(db: Database, actor: Actor) -> Shown:
    return computed(db, actor, "results", _analyse)


def _analyse(everything: StudyData) -> Shown:
    shown = withhold_unseen(everything)
    bar = st.progress(0.0)

    def advance(share: float, step: str) -> None:
        bar.progress(share, plain(step))

    results = analyse(shown.data, advance)
    bar.empty()
    return Shown(shown.data, results, views(shown.data, results), shown.withheld)


def results_page(db: Database, actor: Actor, title: str, body: Callable[[Shown], None]) -> None:
    """Using a control in `body` keeps the same figures, even while raters save."""
    st.title(title, anchor=False)
    if not has_rubric(db, actor):
        point_to_setup("There are no results yet, because the study has no rubric.")
        return
    shown = current_results(db, actor)

    @st.fragment
    def steady() -> None:
        # A fragment reruns without the shell, which is what otherwise checks the visitor.
        with attempt():
            _check_link(db)
            body(shown)

    steady()
    if shown.withheld:
        st.caption(
            plain(
                f"Not shown: {listed(shown.withheld)}. A judge tuned here stays hidden until you "
                "choose to look at its held-out figures."
            )
        )
        page_link("calibrate", "Look on the Calibrate page")


def _check_link(db: Database) -> None:
    visitor = recognise(db, st.context.cookies.get(COOKIE, ""))
    if visitor is None or not visitor.link_works:
        raise NotAllowedError("Your link has ended. Open a new one to go on.")


def point_to_setup(reason: str) -> None:
    st.info(plain(reason))
    page_link("setup", "Go to Set up")


def choose_view(choices: Sequence[View], key: str) -> View:
    """Asks only when there is more than one."""
    by_title = {view.title: view for view in choices}
    if len(by_title) == 1:
        return choices[0]
    return by_title[st.selectbox("Judge and level", list(by_title), key=key, width=520)]


def choose_dimension(view: View, keys: Sequence[str]) -> str:
    return st.selectbox("Dimension", keys, format_func=view.labels.__getitem__, width=360)
