"""Estimates with what they are about, on their way to becoming rows of `statistics.csv`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from annotator.analysis.ratings import Rated
from annotator.analysis.statistic import Statistic, statistics_frame
from annotator.stats.estimate import Estimate
from annotator.stats.floors import interval_caution
from annotator.stats.icc import FORMS, icc_wording
from annotator.stats.pairs import Pairs

SINGLE_EXPERT, EXPERT_MEAN, EXPERTS = "single_expert", "expert_mean", "experts"
WITH_EXCLUDED = "raters=all"
STATISTICS_COLUMNS = list(statistics_frame([]).columns)

_WORDED = {*FORMS, "icc_1_1_judge", "icc_1_1_experts"}


@dataclass(frozen=True, kw_only=True)
class Subject:
    """What some estimates are about. A `caution` says why their intervals are unreliable."""

    analysis: str
    level: str
    dimension: str
    source_a: str
    source_b: str = ""
    condition: str = ""
    subset: str = ""
    weighting: str = "none"
    n_items: int = 0
    n_conversations: int = 0
    caution: str = ""
    note: str = ""

    @classmethod
    def of(cls, analysis: str, rated: Rated, source_a: str, source_b: str = "") -> "Subject":
        return cls(
            analysis=analysis,
            level=rated.level,
            dimension=rated.scale.key,
            source_a=source_a,
            source_b=source_b,
            condition=rated.condition,
            weighting=rated.weighting,
            n_items=len(rated.panel.size),
            n_conversations=rated.panel.conversations,
        )

    def resting_on(self, pairs: Pairs, items: int | None = None) -> "Subject":
        """With the counts and caution of `pairs`. Give `items` where one item has several pairs."""
        return replace(
            self,
            n_items=len(pairs) if items is None else items,
            n_conversations=pairs.conversations,
            caution=interval_caution(pairs.conversation, pairs.first, pairs.second),
        )

    def figures(self, estimates: Mapping[str, Estimate]) -> list["Figure"]:
        return [Figure(self, name, estimate) for name, estimate in estimates.items()]


class Figure(NamedTuple):
    subject: Subject
    statistic: str
    estimate: Estimate

    @property
    def reliable(self) -> bool:
        return self.estimate.has_interval and not self.subject.caution

    @property
    def wording(self) -> str:
        worded = self.reliable and self.statistic in _WORDED
        return icc_wording(self.estimate.low, self.estimate.high) if worded else ""

    def row(self) -> Statistic:
        subject, estimate = self.subject, self.estimate
        notes = (estimate.note, subject.caution if estimate.defined else "", subject.note)
        return Statistic(
            analysis=subject.analysis,
            level=subject.level,
            dimension=subject.dimension,
            source_a=subject.source_a,
            source_b=subject.source_b,
            group=";".join(filter(None, (subject.subset, subject.condition))),
            weighting=subject.weighting,
            statistic=self.statistic,
            estimate=estimate.value,
            ci_low=estimate.low,
            ci_high=estimate.high,
            ci_method=estimate.method,
            n_items=subject.n_items,
            n_conversations=subject.n_conversations,
            note=" ".join(filter(None, notes)),
        )


def rater_source(name: str) -> str:
    """A rater as a source, kept apart from the sources that stand for all raters."""
    return f"{name} (rater)" if name in (SINGLE_EXPERT, EXPERT_MEAN, EXPERTS) else name


def only(estimates: Mapping[str, Estimate], names: Iterable[str]) -> dict[str, Estimate]:
    return {name: estimates[name] for name in names}


def figures_frame(figures: list[Figure]) -> pd.DataFrame:
    """The columns of `statistics.csv`, and these.

    condition, subset: the two parts of `group`.
    reliable: there is an interval, and enough conversations lie behind it.
    wording: Koo and Li's words for a reliable ICC interval.
    headline: the row to cite. It is of no subset, and design-weighted if such a row exists.
    """
    frame = statistics_frame(figure.row() for figure in figures).assign(
        condition=pd.array([each.subject.condition for each in figures], dtype="str"),
        subset=pd.array([each.subject.subset for each in figures], dtype="str"),
        reliable=pd.array([each.reliable for each in figures], dtype="bool"),
        wording=pd.array([each.wording for each in figures], dtype="str"),
    )
    identity = ["analysis", "level", "dimension", "source_a", "source_b", "group", "statistic"]
    superseded = frame.duplicated(identity, keep=False) & (frame["weighting"] == "none")
    return frame.assign(headline=(frame["subset"] == "") & ~superseded)
