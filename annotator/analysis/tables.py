"""Columns and types of the result tables, which keep them even when empty."""

from collections.abc import Iterable, Mapping

import pandas as pd

FAILURES = ("refused", "truncated", "invalid", "error")


def _columns(kind: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), kind)


_PLACE = _columns("str", "level dimension condition")
COLUMNS: Mapping[str, Mapping[str, str]] = {
    "disagreements": {
        "rank": "int64",
        **_columns("str", "kind conversation_id"),
        "turn": "int64",
        **_PLACE,
        "judge": "str",  # "" for a split
        **_columns("float64", "expert_mean expert_min expert_max"),
        "n_experts": "int64",
        "judge_score": "float64",
        "size": "float64",  # in points
        "severity": "float64",  # size as a share of the range
        "justification": "str",
        "consensus": "float64",
        "held_out": "bool",
    },
    # Single ratings beside the judge's score, both rounded half up; empty cells have no row.
    "score_counts": {
        **_PLACE,
        "judge": "str",
        **_columns("int64", "expert_score judge_score count"),
    },
    # The mean rating in each band of the judge's score, design-weighted where there are weights.
    "calibration": {
        **_PLACE,
        **_columns("str", "judge band"),
        **_columns("float64", "judge_mean expert_mean ci_low ci_high"),
        **_columns("int64", "n_items n_conversations"),
        "reliable": "bool",
    },
    "roc": {
        **_PLACE,
        **_columns("str", "source seeded"),
        **_columns("float64", "false_positive_rate true_positive_rate"),
    },
    "raters": {
        "rater": "str",
        **_PLACE,
        "excluded": "bool",
        "n_items": "int64",
        **_columns("float64", "mean sd leniency icc_others repeat_icc repeat_mae seeded_accuracy"),
        **_columns("float64", "median_seconds drift absent_share judge_span"),
        **_columns("bool", "low_spread narrow_range"),
    },
    # `risk` is the experts': high, low or unrated. `unscored` items were never put to the judge.
    "judge_failures": {
        **_columns("str", "judge level dimension risk"),
        **_columns("int64", f"n_items failed {' '.join(FAILURES)} unscored"),
    },
    # A `removed` step is taken away from the total above it.
    "flow": {**_columns("str", "subject step"), "count": "int64", "removed": "bool"},
}


def table(name: str, rows: pd.DataFrame | Iterable[Mapping[str, object]] = ()) -> pd.DataFrame:
    """The named table from a frame or records. Numbers that a record lacks are NaN."""
    kinds = dict(COLUMNS[name])
    frame = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows), columns=[*kinds])
    return frame[[*kinds]].astype(kinds).reset_index(drop=True)
