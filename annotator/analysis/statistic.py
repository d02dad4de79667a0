"""One number and what it rests on: a row of `statistics.csv`."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from math import nan
from operator import attrgetter

import pandas as pd

from annotator.transcript import WHOLE


@dataclass(frozen=True, kw_only=True, slots=True)
class Statistic:
    """An undefined estimate is NaN, with the reason in `note`."""

    analysis: str
    level: str
    dimension: str
    source_a: str
    source_b: str = ""
    group: str = ""
    weighting: str = "none"
    statistic: str
    estimate: float = nan
    ci_low: float = nan
    ci_high: float = nan
    ci_method: str = ""
    n_items: int = 0
    n_conversations: int = 0
    note: str = ""


def statistics_frame(rows: Iterable[Statistic]) -> pd.DataFrame:
    kinds = {each.name: each.type for each in fields(Statistic)}
    values = map(attrgetter(*kinds), rows)
    return pd.DataFrame(list(values), columns=list(kinds)).astype(kinds)


def by_level(frame: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Split a table with a `turn` column into its turn rows and its conversation rows."""
    whole = frame["turn"] == WHOLE
    return {"turn": frame[~whole], "conversation": frame[whole]}
