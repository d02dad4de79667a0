"""The paired change from one judge to another on one dimension.

Both judges are set against the same single ratings, on the items that both scored, and every
resample draws the same conversations for both.
"""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

import numpy as np
from scipy import special

from annotator.analysis.disagreement import missed_risk
from annotator.analysis.ratings import Scored
from annotator.stats.estimate import TOLERANCE, Estimate, Floats, is_constant, ratio
from annotator.stats.floors import interval_caution
from annotator.stats.pairs import PAIR_TERMS, pair_statistics, pair_terms
from annotator.stats.resampling import Resampler, conversation_sums, percentile_interval

Outcome = Literal["better", "worse", "unclear"]


@dataclass(frozen=True)
class Change:
    """`difference` is after minus before."""

    before: float
    after: float
    difference: Estimate


@dataclass(frozen=True)
class DimensionChange:
    """`icc` is ICC(A,1), `bias` is judge minus expert, and `missed` counts missed risks.

    `outcome` is for the ICC, allowing for how many dimensions were compared.
    """

    dimension: str
    label: str
    level: str
    condition: str
    n_items: int
    n_conversations: int
    icc: Change
    bias: Change
    missed: Change
    outcome: Outcome
    caution: str


def dimension_change(
    before: Scored, after: Scored, resampler: Resampler, comparisons: int
) -> DimensionChange:
    """`before` and `after` hold scores for the same ratings, at least one."""
    rated = before.rated
    panel, scale = rated.panel, rated.scale
    terms = [*pair_terms(panel.score, before.score), *pair_terms(panel.score, after.score)]
    for judge in (before, after):
        missed = np.zeros(len(panel))
        missed[panel.first_rating] = missed_risk(scale, panel.mean, judge.score[panel.first_rating])
        terms.append(missed)
    terms.append(1 / panel.size[panel.item])
    items, conversations = len(panel.size), panel.conversations

    def kernel(totals: Floats) -> dict[str, Floats]:
        found = {}
        for index, side in enumerate(("before", "after")):
            agreement = pair_statistics(totals[index * PAIR_TERMS : (index + 1) * PAIR_TERMS])
            found[f"icc {side}"] = agreement["icc_a_1"]
            found[f"bias {side}"] = agreement["bias"]
            # Resamples differ in size, so a count is a share of this sample's items.
            found[f"missed {side}"] = items * ratio(totals[2 * PAIR_TERMS + index], totals[-1])
        return found

    drawn = resampler.replicates(conversation_sums(panel.conversation, terms), kernel)
    for side, judge in (("before", before), ("after", after)):
        if conversations < 2 or is_constant(panel.score) or is_constant(judge.score):
            drawn[f"icc {side}"] = drawn[f"icc {side}"] * np.nan

    def change(name: str) -> Change:
        old, new = drawn[f"{name} before"], drawn[f"{name} after"]
        difference = percentile_interval(float(new[0] - old[0]), (new - old)[1:], conversations)
        return Change(float(old[0]), float(new[0]), difference)

    icc = change("icc")
    caution = interval_caution(panel.conversation, panel.score, before.score, after.score)
    spread = (drawn["icc after"] - drawn["icc before"])[1:]
    return DimensionChange(
        dimension=scale.key,
        label=scale.label,
        level=rated.level,
        condition=rated.condition,
        n_items=items,
        n_conversations=conversations,
        icc=icc,
        bias=change("bias"),
        missed=change("missed"),
        outcome=_outcome(icc.difference, spread, conversations, comparisons),
        caution=caution,
    )


def direction(difference: Estimate) -> int:
    """1 if the whole interval is above zero, -1 if it is below, otherwise 0."""
    return (difference.low > TOLERANCE) - (difference.high < -TOLERANCE)


def _outcome(difference: Estimate, spread: Floats, conversations: int, comparisons: int) -> Outcome:
    """Of 13 plain intervals between equal judges, one would exclude zero half the time.

    So the change must also pass Bonferroni's bound. That reaches too far into the tails for
    percentiles of the resamples, and takes their standard error instead.
    """
    if not direction(difference):
        return "unclear"
    error = float(np.nanstd(spread)) * sqrt(conversations / (conversations - 1))
    bound = error * special.stdtrit(conversations - 1, 1 - 0.025 / comparisons)
    if abs(difference.value) <= bound:
        return "unclear"
    return "better" if difference.value > 0 else "worse"
