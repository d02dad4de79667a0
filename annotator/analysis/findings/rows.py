"""The two outcomes of an analysis: rows of `statistics.csv`, or the reason there are none."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Self

import pandas as pd

from annotator.analysis.statistic import Statistic, statistics_frame
from annotator.stats.estimate import Estimate

CONTRACT = [each.name for each in fields(Statistic)]


@dataclass(frozen=True)
class Unsupported:
    """The corpus cannot support the analysis. `reason` says what it lacks."""

    reason: str


@dataclass(frozen=True)
class Row:
    """A statistic, with its group kept as label and value so that nothing has to parse it."""

    statistic: Statistic
    group: tuple[tuple[str, str], ...]
    caution: str


@dataclass(frozen=True)
class Subject:
    """What a run of rows is about."""

    analysis: str
    level: str
    dimension: str
    source_a: str
    source_b: str = ""
    weighting: str = "none"
    note: str = ""
    group: tuple[tuple[str, str], ...] = ()

    def within(self, label: str, value: object) -> Self:
        return replace(self, group=(*self.group, (label, str(value))))

    def row(
        self, statistic: str, found: Estimate | float, conversations: int, items: int | None = None
    ) -> Row:
        """`items` defaults to one for each conversation."""
        found = found if isinstance(found, Estimate) else Estimate(float(found))
        described = Statistic(
            analysis=self.analysis,
            level=self.level,
            dimension=self.dimension,
            source_a=self.source_a,
            source_b=self.source_b,
            group=";".join(f"{label}={value}" for label, value in self.group),
            weighting=self.weighting,
            statistic=statistic,
            estimate=found.value,
            ci_low=found.low,
            ci_high=found.high,
            ci_method=found.method,
            n_items=int(conversations if items is None else items),
            n_conversations=int(conversations),
            note=found.noting(self.note).note,
        )
        return Row(described, self.group, found.note)


def sentences(*parts: str) -> str:
    """Join those that are not empty."""
    return " ".join(filter(None, parts))


def figures_of(rows: Iterable[Row]) -> pd.DataFrame:
    """The columns of `statistics.csv`, `by`, `caution` and a column for each grouping label.

    `by` names a row's labels, joined by ";", and is "" for a row about everything. `caution`
    is the part of the note that concerns this row alone.
    """
    rows = list(rows)
    groups = pd.DataFrame(
        [
            {"by": ";".join(dict(row.group)), "caution": row.caution, **dict(row.group)}
            for row in rows
        ],
        columns=None if rows else ["by", "caution"],
        dtype="str",
    )
    return pd.concat([statistics_frame(row.statistic for row in rows), groups], axis="columns")
