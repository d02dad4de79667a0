"""One uploaded table: what it holds, and what each of its columns means."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from annotator.readers.headings import Dimensions
from annotator.readers.layout import (
    DIMENSION,
    IGNORE,
    ROLES_OF,
    SCORED,
    Choice,
    Kind,
    find_layout,
)
from annotator.readers.notes import shortened
from annotator.readers.table import Table
from annotator.web.display import plain
from annotator.wording import counted

_KINDS = {
    None: "Leave it out",
    Kind.TRANSCRIPTS: "Conversations",
    Kind.JUDGE_SCORES: "A judge’s scores",
    Kind.RATINGS: "People’s ratings",
    Kind.SEEDS: "Seeded items",
    Kind.METADATA: "Labels",
    Kind.MEASURES: "Measures of the user",
}
_MEANINGS = {
    IGNORE: "Leave out",
    "position": "Position of the reply",
    "user": "User’s message",
    "reply": "Chatbot’s reply",
    "role": "Who speaks",
    "content": "Message",
    "order": "Order of messages",
    "risk": "High or low risk",
}
_UNASSIGNED = {Kind.METADATA: "A label", Kind.MEASURES: "A measure, if numeric"}
_ACROSS, _COLUMNS_SHOWN, _ROWS_SHOWN = 4, 80, 3


def choose_table(
    table: Table, choice: Choice, dimensions: Dimensions, key: str, expanded: bool
) -> Choice:
    """Draw the table's controls, and return the choice as they now stand."""
    rows = counted(len(table), "row")
    held = _KINDS[choice.kind] if choice.kind else "Not being imported"
    with st.expander(plain(f"{shortened(table.name)} · {rows} · {held}"), expanded=expanded):
        left, right = st.columns(2)
        kinds = list(_KINDS)
        kind = left.selectbox(
            "This table holds",
            kinds,
            kinds.index(choice.kind),
            format_func=_KINDS.__getitem__,
            key=f"{key} kind",
        )
        if kind != choice.kind:
            return Choice(kind)
        titles = [f"{column + 1}. {title}" for column, title in enumerate(table.header)]
        st.dataframe(pd.DataFrame(table.cells[:_ROWS_SHOWN], columns=titles), hide_index=True)
        if kind is None:
            return choice
        meanings = _meanings(table, kind, choice, dimensions)
        author = {Kind.RATINGS: "rater", Kind.JUDGE_SCORES: "judge"}.get(kind)
        if author:
            name = right.text_input(
                f"Name of the {author}, where the table gives none",
                placeholder="" if author in meanings else table.author,
                key=f"{key} {author}",
            )
            choice = replace(choice, name=name)
        return _choose_columns(table, kind, choice, meanings, dimensions, key)


def _meanings(table: Table, kind: Kind, choice: Choice, dimensions: Dimensions) -> list[str]:
    """What each column is being read as; "" where that is left to the reader."""
    layout = find_layout(table, kind, choice.columns, dimensions)
    found = dict.fromkeys([*layout.rest, *layout.judged], "")
    found |= {column: role for role, column in layout.roles.items()}
    found |= {column: DIMENSION + key for column, key in layout.scores.items()}
    return [found.get(column, IGNORE) for column in range(len(table.header))]


def _choose_columns(
    table: Table, kind: Kind, choice: Choice, meanings: list[str], dimensions: Dimensions, key: str
) -> Choice:
    names = {"": _UNASSIGNED.get(kind, "Not matched")}
    for role in (IGNORE, *ROLES_OF[kind]):
        names[role] = _MEANINGS.get(role, role.replace("_", " ").capitalize())
    if kind in SCORED:
        names |= {DIMENSION + key: f"Score: {label}" for key, label in dimensions.labels.items()}
    for column, meaning in enumerate(meanings[:_COLUMNS_SHOWN]):
        if column % _ACROSS == 0:
            slots = st.columns(_ACROSS)
        picked = slots[column % _ACROSS].selectbox(
            plain(shortened(table.title(column))),
            list(names),
            list(names).index(meaning),
            format_func=names.__getitem__,
            # One choice can change another column's meaning, so each starts every control afresh.
            key=f"{key} {kind} {column} {choice.columns}",
        )
        if picked != meaning:
            mine = f"column {column + 1}"
            others = {
                title: target
                for title, target in choice.columns.items()
                if title != mine and (target != picked or target == IGNORE)
            }
            # A column that was matched by its heading would only be matched again.
            target = picked or ("" if mine in choice.columns else IGNORE)
            choice = replace(choice, columns=others | ({mine: target} if target else {}))
    return choice
