"""A corpus mean from a rated probability sample and a prediction for every item.

The estimator is the design-weighted difference estimator with a tuned weight on the predictions:

    weight * mean(prediction over the corpus) + weighted mean(rating - weight * prediction)

With a weight of 0 it is the sample's own weighted (Hájek) mean. The choice of weight follows
PPI++ (Angelopoulos, Duchi and Zrnic 2023). Variances are by linearisation over conversations, and
treat the corpus's conversations as a sample of those that the audit could have produced, so that
rating the whole corpus leaves the interval of a plain mean. Strata are ignored, which widens
intervals.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from annotator.stats.estimate import Floats, Ints, Mask, ratio


@dataclass(frozen=True, eq=False)
class Totals:
    """Sums per conversation of the corpus. The last three are 0 where nothing was rated."""

    items: Floats
    predicted: Floats
    weight: Floats
    weighted_rating: Floats
    weighted_prediction: Floats

    @classmethod
    def of(cls, conversation: Ints, prediction: Floats, rating: Floats, weight: Floats) -> Self:
        """From one entry per item of the corpus; `weight` is 0 for an item outside the sample."""
        weighted_rating = np.where(weight > 0, weight * rating, 0)
        columns = (np.ones(len(weight)), prediction, weight, weighted_rating, weight * prediction)
        return cls(*(_sums(conversation, column) for column in columns))


@dataclass(frozen=True, eq=False)
class Estimates:
    """One entry per group, with a 95% interval. NaN where under two conversations were rated."""

    estimate: Floats
    low: Floats
    high: Floats
    variance: Floats


def tuned_weight(totals: Totals, group: Ints) -> float:
    """The weight from 0 to 1 that gives the groups' estimates their least variance.

    All groups share it: fitted to each small group, it would flatter that group's interval.
    """
    from_ratings, from_predictions = _influences(totals, group)
    # Weighted by size, so that the smallest and noisiest groups do not decide.
    size = _sums(group, totals.weight > 0)[group] ** 2
    spread = float(np.nansum(size * from_predictions**2))
    if spread < 1e-18:
        return 0.0
    return float(np.clip(-np.nansum(size * from_ratings * from_predictions) / spread, 0, 1))


def group_means(totals: Totals, group: Ints, weight: float, surprise: float) -> Estimates:
    """Estimate each group's mean rating. `group` gives each conversation's code, from 0.

    A small sample can hold no disagreement, or no rare event, and its interval would then have no
    width. So each variance allows for one more conversation that is off by `surprise`.
    """
    residual = totals.weighted_rating - weight * totals.weighted_prediction
    estimate = weight * _means(group, totals.predicted, totals.items)
    estimate += _means(group, residual, totals.weight)
    from_ratings, from_predictions = _influences(totals, group)
    share = _shares(totals.weight, group)
    concentration = _sums(group, share**2)
    variance = _sums(group, (from_ratings + weight * from_predictions) ** 2)
    variance += (surprise * concentration) ** 2
    # Unequal weights leave fewer degrees of freedom than there are conversations (Kish's count).
    freedom = np.maximum(1 / concentration - 1, 1)
    margin = stdtrit(freedom, 0.975) * np.sqrt(variance)
    estimate[_sums(group, totals.weight > 0) < 2] = np.nan
    return Estimates(estimate, estimate - margin, estimate + margin, variance)


def equivalent_sample(unit: Ints, rating: Floats, weight: Floats, variance: float) -> float:
    """How many units, drawn at random and rated without predictions, would give this variance.

    The arrays cover the rated items; `unit` says which were drawn together.
    """
    unit_weight = _sums(unit, weight) / _sums(unit, np.ones(len(unit)))
    deviation = _sums(unit, rating - np.average(rating, weights=weight))
    items_per_unit = weight.sum() / unit_weight.sum()
    spread = np.average(deviation**2, weights=unit_weight) / items_per_unit**2
    return float(spread / variance)


def _influences(totals: Totals, group: Ints) -> tuple[Floats, Floats]:
    """Each conversation's pull on its group's estimate, by ratings and per unit of weight."""
    by_predictions = _pull(totals.predicted, totals.items, group)
    by_predictions -= _pull(totals.weighted_prediction, totals.weight, group)
    return _pull(totals.weighted_rating, totals.weight, group), by_predictions


def _pull(total: Floats, size: Floats, group: Ints) -> Floats:
    # A heavy conversation draws the mean towards itself and so understates its own deviation.
    # Dividing by 1 - share gives the change in the mean when it is left out: the jackknife.
    deviation = total - size * _means(group, total, size)[group]
    return ratio(deviation, _sums(group, size)[group] - size)


def _shares(size: Floats, group: Ints) -> Floats:
    return ratio(size, _sums(group, size)[group])


def _means(group: Ints, total: Floats, size: Floats) -> Floats:
    return ratio(_sums(group, total), _sums(group, size))


def _sums(codes: Ints, values: Floats | Mask) -> Floats:
    return np.bincount(codes, weights=values).astype(np.float64)
