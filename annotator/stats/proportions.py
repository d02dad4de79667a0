"""Means and shares of items, with intervals by conversation."""

import numpy as np

from annotator.stats.estimate import TOLERANCE, Estimate, Floats, Ints, Mask
from annotator.stats.resampling import Resampler, conversation_sums


def mean(
    values: Floats, conversation: Ints, resampler: Resampler, weight: Floats | None = None
) -> Estimate:
    """The weighted mean of at least one value."""
    sums = conversation_sums(conversation, [np.ones(len(values)), values], weight)
    return resampler.estimate(sums, lambda totals: {"mean": totals[1] / totals[0]})["mean"]


def share(
    hits: Mask, conversation: Ints, resampler: Resampler, weight: Floats | None = None
) -> Estimate:
    """The weighted share of hits among at least one item."""
    found = mean(hits.astype(np.float64), conversation, resampler, weight)
    return bounded(found, len(np.unique(conversation)))


def bounded(proportion: Estimate, conversations: int) -> Estimate:
    """Give a share of 0 or 1, which no resample can move, the Clopper-Pearson bound.

    Each conversation counts as one trial, since its turns may all stand or fall together.
    """
    bound = 0.025 ** (1 / conversations)
    method = "exact binomial on conversations"
    if proportion.value >= 1 - TOLERANCE:
        return Estimate(1.0, bound, 1.0, method)
    if proportion.value <= TOLERANCE:
        return Estimate(0.0, 0.0, 1 - bound, method)
    return proportion
