"""Picking rows of `Results.figures`, and laying them out as a table."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan

import pandas as pd

from annotator.reports.numbers import MISSING, interval, listed
from annotator.reports.sections import Table

_UNRELIABLE = (
    "† The interval is missing or unreliable: too few conversations, or too few that vary."
)
_FLOOR = "‡ Over 80% of one source’s scores are at one value, which holds this figure down."
_MOST_REASONS = 4


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    for column, value in values.items():
        frame = frame[frame[column] == value]
    return frame


def weighted_if_any(figures: pd.DataFrame) -> pd.DataFrame:
    """Of rows given both ways, the design-weighted ones."""
    place = ["analysis", "level", "dimension", "condition", "source_b"]
    weighted = (figures["weighting"] == "design").groupby([figures[each] for each in place])
    return figures[(figures["weighting"] == "design") | ~weighted.transform("any").astype(bool)]


def estimates_table(
    columns: Mapping[str, pd.DataFrame],
    rows: Mapping[str, str],
    caption: str,
    *,
    by: str = "dimension",
    heading: str = "Dimension",
    notes: Sequence[str] = (),
    folded: bool = False,
    worded: bool = False,
) -> Table:
    """A column for each frame of figures that has any, and a row for each of `rows` among them.

    `rows` labels the values of the column `by`. The counts are those behind the first column,
    and `worded` adds Koo and Li's words for that column's interval.
    """
    columns = {name: figures.set_index(by) for name, figures in columns.items() if len(figures)}
    keys = [key for key in rows if any(key in each.index for each in columns.values())]
    frame = pd.DataFrame({heading: [rows[key] for key in keys]})
    for place, (name, figures) in enumerate(columns.items()):
        if place == 0:
            counts = figures["n_items"].map("{:,}".format).astype("str")
            counts += figures["n_conversations"].map(" ({:,})".format).astype("str")
            frame["Items (conv.)"] = counts.reindex(keys, fill_value=MISSING).tolist()
        frame[name] = [
            _cell(figures.loc[[key]]) if key in figures.index else MISSING for key in keys
        ]
        if worded and place == 0 and figures["wording"].ne("").any():
            frame["In words"] = figures["wording"].reindex(keys).replace("", None).tolist()
    shown = {name: each[each.index.isin(keys)] for name, each in columns.items()}
    return Table(frame, caption, [*notes, *_notes(frame, shown, rows)], folded)


def _cell(figure: pd.DataFrame) -> str:
    [row] = figure.to_dict("records")
    if isnan(row["estimate"]):
        return MISSING
    # Some figures, such as the alt-test's, never have an interval, and so none to distrust.
    doubtful = not row["reliable"] and (
        not isnan(row["ci_low"]) or "interval" in row["note"].lower()
    )
    marks = "†" * doubtful + "‡" * ("Floor:" in row["note"])
    return interval(row["estimate"], row["ci_low"], row["ci_high"]) + marks


def _notes(
    frame: pd.DataFrame, columns: Mapping[str, pd.DataFrame], rows: Mapping[str, str]
) -> Iterator[str]:
    if not columns:
        return
    figures = pd.concat(columns.values())
    weighted = list(dict.fromkeys(figures.index[figures["weighting"] == "design"]))
    if weighted and len(set(weighted)) == len(frame):
        if (figures["weighting"] == "design").all():
            yield "Design-weighted: these are estimates for the corpus, not the sample alone."
    elif weighted:
        yield f"Design-weighted for {listed(rows[key] for key in weighted)}."
    cells = "".join(frame[name].str.cat() for name in columns)
    yield from (note for note in (_UNRELIABLE, _FLOOR) if note[0] in cells)
    reasons = figures.loc[figures["estimate"].isna(), "note"].unique()
    yield from (f"{MISSING} {reason}" for reason in reasons[:_MOST_REASONS] if reason)
