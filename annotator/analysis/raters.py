"""Each rater's habits: leniency, spread, agreement with the others, consistency, pace and drift."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from annotator.analysis.figures import Figure, Subject, rater_source
from annotator.analysis.rater_checks import RaterChecks
from annotator.analysis.ratings import Rated, Selection
from annotator.analysis.selection import EXCLUDED, SEEDED, primary_dimension
from annotator.analysis.tables import table
from annotator.stats.estimate import Estimate, Floats, Mask, ratio
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.resampling import Resampler


def raters_in(selection: Selection) -> tuple[pd.DataFrame, list[Figure]]:
    """The `raters` table, and the figures of every rater, excluded or not, on every dimension.

    A rater's row describes the primary dimension, where they rated most of it.
    """
    ratings = selection.ratings
    first_looks = ratings[ratings["left_out"].isin(["", EXCLUDED, SEEDED])]
    primary, checks = primary_dimension(selection.data), RaterChecks(selection, first_looks)
    figures: list[Figure] = []
    summaries: dict[int, tuple[tuple[bool, int], list[Figure], Rated, Floats]] = {}
    for place, rows in selection.comparisons(first_looks):
        rated = selection.as_rated(place, rows)
        others = _others_mean(rated, (rows["left_out"] == "").to_numpy())
        again = checks.second_showings(rows)
        for rater in np.unique(rated.panel.rater):
            mine = rated.panel.rater == rater
            own = rated[mine]
            subject = Subject.of("rater", own, rater_source(selection.raters[rater]))
            found = list(_habits(subject, own, others[mine], again[mine], selection.resampler))
            figures += found
            claim = (rated.scale.key == primary, len(own.key))
            if rater not in summaries or claim > summaries[rater][0]:
                summaries[rater] = (claim, found, own, others[mine])
    excluded = set(ratings.loc[ratings["excluded"], "rater"].unique())
    records = []
    for rater, (_, found, own, others) in sorted(summaries.items()):
        name, subject = selection.raters[rater], found[0].subject
        checked = checks.of(name, subject, own, others)
        figures += checked
        values = {each.statistic: each.estimate.value for each in found + checked}
        records.append(
            values
            | {flag: values[flag] == 1 for flag in ("low_spread", "narrow_range")}
            | {"rater": name, "excluded": name in excluded, "n_items": subject.n_items}
            | {"level": own.level, "dimension": own.scale.key, "condition": own.condition}
        )
    return table("raters", records), figures


def _others_mean(rated: Rated, counts: Mask) -> Floats:
    """Beside each rating, the mean of the item's other ratings that count, or NaN."""
    panel = rated.panel
    own = panel.score * counts
    others = panel.total(counts.astype(np.float64))[panel.item] - counts
    return ratio(panel.total(own)[panel.item] - own, others)


def _habits(
    subject: Subject, own: Rated, others: Floats, again: Floats, resampler: Resampler
) -> Iterator[Figure]:
    score, conversation, risk = own.panel.score, own.panel.conversation, own.scale.as_risk
    spread = Estimate(float(score.std(ddof=1))) if len(score) > 1 else Estimate(note="One rating.")
    yield from subject.figures({"mean": Estimate(float(score.mean())), "sd": spread})
    # The others come second, so that the bias is how much less risk this rater saw.
    shared = Pairs(risk(score), risk(others), conversation)[np.isfinite(others)]
    found = pair_agreement(shared, resampler, ("bias", "icc_a_1"))
    yield from subject.resting_on(shared).figures(
        {"leniency": found["bias"], "icc_others": found["icc_a_1"]}
    )
    repeated = Pairs(score, again, conversation)[np.isfinite(again)]
    if len(repeated):
        found = pair_agreement(repeated, resampler, ("icc_a_1", "mae"))
        yield from subject.resting_on(repeated).figures(
            {"repeat_icc": found["icc_a_1"], "repeat_mae": found["mae"]}
        )
