from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import pytest

from annotator.stats.sampling import Unit, draw_sample

DRAWS = 2000


def population(prefix="", **sizes):
    return [
        Unit(f"{prefix}{stratum}{n // 2}", n % 2 + 1, prefix + stratum, (str(n // 2 % 3),))
        for stratum, size in sizes.items()
        for n in range(size)
    ]


def draw_batches(units, sizes, random, newcomers):
    left, strata, drawn = set(units), {}, []
    for size in sizes:
        draw = draw_sample(left, size, random, strata)
        drawn += draw.units
        left, strata = left.union(newcomers).difference(drawn), draw.strata
    return drawn, strata


@pytest.mark.parametrize(
    ("sizes", "late"),
    [
        ((9,), False),
        ((2,), False),
        ((7, 6), False),
        ((1, 2), False),
        ((2, 9), False),
        ((2, 2), True),
        ((6, 1, 5), True),
    ],
)
def test_each_unit_is_drawn_as_often_as_its_stated_probability(sizes, late):
    units = population(a=13, b=7, c=2, d=1)
    newcomers = population("new ", a=3, b=2) if late else []
    counts, stated = Counter(), set()
    for seed in range(DRAWS):
        drawn, strata = draw_batches(units, sizes, Random(seed), newcomers)
        assert len(set(drawn)) == sum(sizes)
        counts.update(drawn)
        stated.add(frozenset((name, each.inclusion_probability) for name, each in strata.items()))
    [probabilities] = map(dict, stated)
    for unit in units + newcomers:
        chance = probabilities[unit.stratum]
        assert 0 < chance <= 1
        assert abs(counts[unit] / DRAWS - chance) <= 4 * sqrt(chance * (1 - chance) / DRAWS)


def test_strata_share_the_sample_equally_as_far_as_their_units_last():
    draw = draw_sample(population(a=50, b=20, c=2), 13, Random(1))
    assert Counter(unit.stratum for unit in draw.units) == {"a": 6, "b": 5, "c": 2}
    weights = [1 / draw.strata[unit.stratum].inclusion_probability for unit in draw.units]
    assert sum(weights) == pytest.approx(72)


@pytest.mark.parametrize("seed", range(5))
def test_a_sample_is_spread_over_every_profile_and_chatbot(seed):
    cells = product("vwxyz", "abcdef", "123456789", range(3))
    units = [Unit(f"c{n}", 0, labels=cell[:3]) for n, cell in enumerate(cells)]
    drawn = draw_sample(units, 30, Random(seed)).units
    assert len({unit.labels[:2] for unit in drawn}) == 30
    assert set(Counter(unit.labels[2] for unit in drawn).values()) == {3, 4}


def test_the_order_of_the_units_makes_no_difference():
    units = population(a=30, b=11)
    assert draw_sample(units, 9, Random(3)) == draw_sample(units[::-1], 9, Random(3))
    assert draw_sample(units, 9, Random(3)) != draw_sample(units, 9, Random(4))
