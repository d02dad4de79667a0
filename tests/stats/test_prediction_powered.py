import numpy as np
import pytest
from scipy import stats

from annotator.stats.prediction_powered import Drawn, GroupMeans, equivalent_sample


def one_item_each(prediction, rating, drawn, group=None):
    count = len(prediction)
    group = np.zeros(count, dtype=int) if group is None else group
    return GroupMeans(np.arange(count), prediction, rating, drawn, group)


def stratified(item, stratum, chance):
    return Drawn(item, np.arange(len(item)), stratum, chance, 1 / chance)


def at_random(item, population):
    return stratified(item, np.zeros_like(item), np.full(len(item), len(item) / population))


def test_the_estimate_is_the_difference_estimator():
    prediction = np.array([1.0, 2, 3, 4, 5, 9])
    rating = np.array([2, np.nan, 5, np.nan, np.nan, 8])
    drawn = stratified(np.array([0, 2, 5]), np.array([0, 0, 1]), np.array([0.4, 0.4, 1]))
    found = one_item_each(prediction, rating, drawn).estimates(0.5, 0)
    residual = (2.5 * (2 - 0.5) + 2.5 * (5 - 1.5) + (8 - 4.5)) / 6
    assert found.estimate[0] == pytest.approx(0.5 * 4 + residual)


@pytest.mark.parametrize("trust", [0, 0.4, 1])
def test_rating_everything_gives_the_t_interval_whatever_the_predictions(trust):
    prediction, rating = np.random.default_rng(0).normal(size=(2, 25))
    found = one_item_each(prediction, rating, Drawn.census(np.arange(25))).estimates(trust, 0)
    expected = stats.ttest_1samp(rating, 0).confidence_interval()
    assert (found.low[0], found.high[0]) == pytest.approx(tuple(expected))


def test_without_predictions_the_variance_is_the_stratified_one():
    random = np.random.default_rng(1)
    stratum = np.repeat([0, 1], 200)
    rating = random.normal(3 * stratum, 1)
    drawn = stratified(np.arange(400), stratum, np.full(400, 1e-9))
    textbook = sum(0.25 * rating[stratum == each].var(ddof=1) / 200 for each in (0, 1))
    found = one_item_each(rating, rating, drawn).estimates(0, 0)
    assert found.variance[0] == pytest.approx(textbook, rel=0.005)


def test_a_useless_judge_is_not_trusted_and_a_good_one_is():
    random = np.random.default_rng(2)
    rating, noise = random.normal(size=(2, 5000))
    drawn = at_random(np.arange(300), 5000)
    trusts = [
        one_item_each(prediction, rating, drawn).tuned_trust()
        for prediction in (np.ones(5000), -rating, noise, 2 * rating, rating + 3)
    ]
    assert trusts == pytest.approx([0, 0, 0, 0.5, 1], abs=0.1)


def test_a_sample_with_no_event_still_has_an_interval():
    nothing = np.zeros(100)
    found = one_item_each(nothing, nothing, at_random(np.arange(20), 100)).estimates(0, 1)
    assert found.high[0] > 0.1


def test_a_group_with_under_two_rated_conversations_has_no_estimate():
    values, group = np.arange(9.0), np.repeat([0, 1, 2], 3)
    means = one_item_each(values, values, at_random(np.array([0, 1, 3]), 9), group)
    assert np.isnan(means.estimates(means.tuned_trust(), 1).estimate).tolist() == [
        False,
        True,
        True,
    ]


def test_intervals_cover_as_claimed_with_turns_nested_in_an_enriched_sample():
    random = np.random.default_rng(3)
    conversation, covered = np.repeat(np.arange(400), 5), []
    for _ in range(600):
        rating = random.normal(size=400)[conversation] + random.normal(size=2000)
        prediction = rating + 2 + random.normal(0, 0.7, 400)[conversation]
        order = np.argsort(np.bincount(conversation, prediction))
        chosen = np.r_[random.choice(order[:300], 30, False), random.choice(order[300:], 30, False)]
        unit = np.repeat(np.arange(60), 5)
        chance = np.where(unit < 30, 0.1, 0.3)
        item = (5 * chosen[:, None] + np.arange(5)).ravel()
        drawn = Drawn(item, unit, unit // 30, chance, 1 / chance)
        means = GroupMeans(conversation, prediction, rating, drawn, np.zeros(400, dtype=int))
        found = means.estimates(means.tuned_trust(), 0)
        covered.append(found.low[0] <= 0 <= found.high[0])
    assert 0.93 <= np.mean(covered) <= 0.98


def test_halving_the_variance_takes_twice_the_conversations():
    rating = np.random.default_rng(4).normal(size=(50, 4))
    variance = rating.mean(axis=1).var() / 50
    unit = np.repeat(np.arange(50), 4)
    assert equivalent_sample(unit, rating.ravel(), np.ones(200), variance / 2) == pytest.approx(100)
