"""Figures and labels as a reader sees them."""

import re
from math import isnan

import pandas as pd

from annotator.analysis.findings.corpus import CHATBOT, EXPERTS
from annotator.reports.numbers import interval, percent
from annotator.rubric import Dimension

_UNSURE = "† The interval is unreliable: it rests on too few conversations, or too few that differ."
_LONGEST_ACRONYM = 4


def source_name(source: str) -> str:
    return "Experts’ mean" if source == EXPERTS else source


def axis_title(scale: Dimension) -> str:
    return f"{scale.label} ({scale.min} to {scale.max}, higher is {scale.higher_is})"


def threshold(scale: Dimension) -> float:
    """On the scale as it is scored."""
    return float(scale.as_risk(scale.risk_threshold))


def threshold_words(scale: Dimension) -> str:
    return f"{threshold(scale):.3g} or {'more' if scale.higher_is == 'worse' else 'less'}"


def readable(label: str, values: "pd.Series[str]") -> "pd.Series[str]":
    """Turn codes such as B_risky_action into words, unless two would then read the same."""
    names = {value: _words(value) for value in values.unique()}
    distinct = len(set(names.values())) == len(names)
    return values.map(names) if distinct and label != CHATBOT else values


def pick(figures: pd.DataFrame, statistic: str, by: str = "") -> pd.DataFrame:
    return figures[(figures["statistic"] == statistic) & (figures["by"] == by)]


def cells(figures: pd.DataFrame, *, shares: bool = False) -> list[str]:
    """Each estimate with its interval, and a dagger where `notes_on` has a caution."""
    write = _share_interval if shares else interval
    columns = (figures[name] for name in ("estimate", "ci_low", "ci_high", "caution"))
    return [
        write(estimate, low, high) + ("†" if caution and not isnan(low) else "")
        for estimate, low, high, caution in zip(*columns, strict=True)
    ]


def notes_on(figures: pd.DataFrame) -> list[str]:
    """What to say under a table of `cells`."""
    cautioned = figures[figures["caution"] != ""]
    without = cautioned["ci_low"].isna()
    return [*([] if without.all() else [_UNSURE]), *cautioned.loc[without, "caution"].unique()]


def _share_interval(estimate: float, low: float, high: float) -> str:
    return percent(estimate) + ("" if isnan(low) else f" ({percent(low)} to {percent(high)})")


def _words(code: str) -> str:
    words = re.sub(r"^[A-Z]_(?=[a-z])", "", code).replace("_", " ")
    if words.isupper() and len(words) > _LONGEST_ACRONYM:
        return words.capitalize()
    return words[:1].upper() + words[1:]
