"""The one kind of row: an estimate with what it is about."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple, Self

import pandas as pd

from annotator.analysis.ratings import Rated
from annotator.stats.estimate import Caution, Doubt, Estimate
from annotator.stats.icc import FORMS, icc_wording
from annotator.stats.pairs import Pairs

SINGLE_EXPERT, EXPERT_MEAN, EXPERTS = "single_expert", "expert_mean", "experts"

_TYPES = {
    **dict.fromkeys(("analysis", "level", "dimension", "source_a", "source_b"), "str"),
    **dict.fromkeys(("group", "weighting", "statistic"), "str"),
    **dict.fromkeys(("estimate", "ci_low", "ci_high"), "float64"),
    "ci_method": "str",
    **dict.fromkeys(("n_items", "n_conversations"), "int64"),
    "note": "str",
}
STATISTICS_COLUMNS = list(_TYPES)


@dataclass(frozen=True, slots=True)
class Subject:
    """What some estimates are about. A `caution` says why their intervals are unreliable.

    `subset` holds a label and a value for each way in which the items were narrowed.
    """

    analysis: str
    level: str
    dimension: str
    source_a: str
    source_b: str = ""
    _: KW_ONLY
    condition: str = ""
    subset: tuple[tuple[str, str], ...] = ()
    weighting: str = "none"
    n_items: int = 0
    n_conversations: int = 0
    caution: Caution | None = None
    note: str = ""

    @classmethod
    def of(cls, analysis: str, rated: Rated, source_a: str, source_b: str = "") -> Self:
        return cls(
            analysis,
            rated.level,
            rated.scale.key,
            source_a,
            source_b,
            condition=rated.condition,
            weighting=rated.weighting,
            n_items=len(rated.panel.size),
            n_conversations=rated.panel.conversations,
        )

    def within(self, label: str, value: object) -> Self:
        return replace(self, subset=(*self.subset, (label, str(value))))

    def noting(self, note: str) -> Self:
        return replace(self, note=sentences(self.note, note))

    def resting_on(self, pairs: Pairs, items: int | None = None) -> Self:
        """With the counts and caution of `pairs`. Give `items` where one item has several pairs."""
        return replace(
            self,
            n_items=len(pairs) if items is None else items,
            n_conversations=pairs.conversations,
            caution=pairs.caution(pairs.first, pairs.second),
        )

    def figures(self, estimates: Mapping[str, Estimate]) -> list["Figure"]:
        return [Figure(self, name, estimate) for name, estimate in estimates.items()]

    def figure(
        self, statistic: str, found: Estimate | float, conversations: int, items: int | None = None
    ) -> "Figure":
        """One with counts of its own. `items` defaults to one for each conversation."""
        items = conversations if items is None else items
        counted = replace(self, n_items=int(items), n_conversations=int(conversations))
        found = found if isinstance(found, Estimate) else Estimate(float(found))
        return Figure(counted, statistic, found)


class Figure(NamedTuple):
    subject: Subject
    statistic: str
    estimate: Estimate

    @property
    def qualified(self) -> Estimate:
        """The estimate, with its subject's caution if there is a number to be cautious of."""
        estimate = self.estimate
        return estimate.noting(self.subject.caution) if estimate.defined else estimate

    @property
    def doubts(self) -> frozenset[Doubt]:
        return frozenset(each.kind for each in self.qualified.cautions)

    @property
    def reliable(self) -> bool:
        return self.estimate.has_interval and Doubt.UNRELIABLE not in self.doubts

    @property
    def wording(self) -> str:
        worded = self.statistic in FORMS and self.reliable
        return icc_wording(self.estimate.low, self.estimate.high) if worded else ""


def sentences(*parts: str) -> str:
    """Join those that are not empty."""
    return " ".join(filter(None, parts))


def rater_source(name: str) -> str:
    """A rater as a source, kept apart from the sources that stand for all raters."""
    return f"{name} (rater)" if name in (SINGLE_EXPERT, EXPERT_MEAN, EXPERTS) else name


def only(estimates: Mapping[str, Estimate], names: Iterable[str]) -> dict[str, Estimate]:
    return {name: estimates[name] for name in names}


def statistics_frame(figures: Iterable[Figure]) -> pd.DataFrame:
    """The rows of `statistics.csv`."""
    columns = list(zip(*map(_row, figures), strict=True)) or [()] * len(_TYPES)
    return pd.DataFrame(
        {
            name: pd.Series(values, dtype=kind)
            for (name, kind), values in zip(_TYPES.items(), columns, strict=True)
        }
    )


def figures_frame(figures: Iterable[Figure]) -> pd.DataFrame:
    """The columns of `statistics.csv`, a column for each label of a subset, and these.

    subset, condition: the two parts of `group`.
    by: the subset's labels, joined by semicolons.
    caution: the part of the note that concerns this row alone.
    doubts: the kinds of its cautions, as a frozenset.
    reliable: there is an interval, and enough conversations lie behind it.
    """
    figures = list(figures)
    frame = statistics_frame(figures)
    subsets = [dict(each.subject.subset) for each in figures]
    labels = dict.fromkeys(label for each in subsets for label in each)
    texts = {
        "subset": [_subset(each.subject) for each in figures],
        "condition": [each.subject.condition for each in figures],
        "by": [";".join(each) for each in subsets],
        "caution": [each.qualified.note for each in figures],
        **{label: [each.get(label) for each in subsets] for label in labels},
    }
    added = pd.DataFrame(
        {name: pd.Series(values, dtype="str") for name, values in texts.items()}
        | {
            "doubts": pd.Series([each.doubts for each in figures], dtype="object"),
            "reliable": pd.Series([each.reliable for each in figures], dtype="bool"),
        }
    )
    return pd.concat([frame, added], axis="columns")


def _subset(subject: Subject) -> str:
    return ";".join(map("=".join, subject.subset))


def _row(figure: Figure) -> tuple[str | float, ...]:
    subject, estimate = figure.subject, figure.qualified
    return (
        subject.analysis,
        subject.level,
        subject.dimension,
        subject.source_a,
        subject.source_b,
        ";".join(filter(None, (_subset(subject), subject.condition))),
        subject.weighting,
        figure.statistic,
        estimate.value,
        estimate.low,
        estimate.high,
        estimate.method,
        subject.n_items,
        subject.n_conversations,
        sentences(estimate.note, subject.note),
    )
