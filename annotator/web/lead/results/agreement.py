"""Agreement of the judge with the experts, and of each with their own kind."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.reports.parts.agreement import agreement_blocks
from annotator.reports.parts.answers import warning_blocks
from annotator.reports.parts.errors import paired_dimensions, score_blocks, subgroup_blocks
from annotator.reports.parts.judges import judges_section
from annotator.reports.parts.measures import measures_blocks
from annotator.reports.parts.views import View
from annotator.reports.sections import Block, Lack
from annotator.store.database import Database
from annotator.web.lead.results.blocks import show_blocks
from annotator.web.lead.results.common import (
    Everything,
    analyse_everything,
    choose_dimension,
    choose_view,
    point_to_setup,
    results_page,
)

_BETWEEN_JUDGES = "Between judges"


def render(db: Database, actor: Actor) -> None:
    results_page(db, actor, "Agreement", analyse_everything, _body)


def _body(shown: Everything) -> None:
    between = judges_section(shown.data, shown.results).blocks
    if not shown.views:
        point_to_setup("Agreement with experts appears here once they have rated some items.")
        show_blocks(block for block in between if not isinstance(block, Lack))
        return
    parts = {
        "Headline": _headline,
        "Score by score": score_blocks,
        "Where the judge errs": _subgroups,
        "Other measures": measures_blocks,
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        part = st.segmented_control(
            "Show",
            [*parts, _BETWEEN_JUDGES],
            default="Headline",
            required=True,
            label_visibility="collapsed",
        )
        blocks = parts[part](choose_view(shown.views)) if part in parts else between
    show_blocks(blocks)


def _headline(view: View) -> list[Block]:
    return agreement_blocks(view) + warning_blocks(view.results.warnings)


def _subgroups(view: View) -> list[Block]:
    if not view.judge:
        return [Lack("No judge has scored these rated items.")]
    return subgroup_blocks(view, choose_dimension(view, paired_dimensions(view)))
