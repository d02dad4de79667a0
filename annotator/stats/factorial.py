"""Factorial ANOVA with Type II sums of squares, for designs that may have empty cells.

pingouin fits only the model with every interaction, which needs replicates in filled cells. This
gives the same table there, and falls back on fewer interactions where the design cannot bear them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtrc

from annotator.stats.estimate import Floats, Ints
from annotator.stats.resampling import codes

MIN_RESIDUAL_FREEDOM = 5
# Fitting is cubic in the number of parameters. SIM-VAIL's largest fitted model has 150.
MAX_PARAMETERS = 1200
SHUFFLES = 199
_CELLS_AT_ONCE = 2_000_000

_Term = tuple[int, ...]


@dataclass(frozen=True)
class Effect:
    factors: tuple[str, ...]
    freedom: int
    residual_freedom: int
    f: float
    p: float
    partial_eta_squared: float


class _Tests(NamedTuple):
    """Of one term, in each of `columns`."""

    term: _Term
    freedom: int
    residual_freedom: int
    columns: NDArray[np.intp]
    f: Floats
    p: Floats
    partial_eta_squared: Floats


def factorial_anova(values: Floats, factors: Mapping[str, Ints]) -> list[list[Effect]]:
    """For each column, test each factor, and interactions as far as they leave an error term.

    `factors` gives each row's level as a code. Effects that are wholly confounded with others are
    left out, and a column has none when no model leaves any error to test against.
    """
    names = list(factors)
    found: list[list[Effect]] = [[] for _ in values.T]
    for term, freedom, residual_freedom, *tests in _tests(values, factors):
        named = tuple(names[index] for index in term)
        for column, *figures in zip(*tests, strict=True):
            found[column].append(Effect(named, freedom, residual_freedom, *map(float, figures)))
    return found


def has_empty_cells(factors: Mapping[str, Ints]) -> bool:
    cells = np.unique(np.column_stack(list(factors.values())), axis=0)
    return len(cells) < prod(int(each.max()) + 1 for each in factors.values())


def chance_p_values(values: Floats, factors: Mapping[str, Ints], random_seed: int) -> Floats:
    """The smallest p of all columns and effects, for each of `SHUFFLES` shuffles of the rows.

    Skewed scores in a thinly filled design give tiny p values far more often than F says, and
    these show how tiny (Westfall and Young 1993).
    """
    random, ordered = np.random.default_rng(random_seed), values[np.lexsort(values.T)]
    smallest = np.ones(SHUFFLES)
    step = max(1, _CELLS_AT_ONCE // values.size)
    # In an order of their own, so that the order and names of the rows cannot move the result.
    rows = np.lexsort(list(factors.values()))
    factors = {name: levels[rows] for name, levels in factors.items()}
    for start in range(0, SHUFFLES, step):
        shuffled = [random.permutation(ordered) for _ in smallest[start : start + step]]
        for tests in _tests(np.hstack(shuffled), factors):
            np.minimum.at(smallest, start + tests.columns // values.shape[1], tests.p)
    return smallest


def _tests(values: Floats, factors: Mapping[str, Ints]) -> Iterator[_Tests]:
    cells, count = _Cells(values, np.column_stack(list(factors.values()))), len(factors)
    waiting = np.ones(values.shape[1], dtype=np.bool_)
    for order in range(count, 0, -1):
        terms = [term for size in range(1, order + 1) for term in combinations(range(count), size)]
        if cells.parameters([term for term in terms if len(term) < count]) > MAX_PARAMETERS:
            continue
        error, rank = cells.fit(terms)
        residual = len(values) - rank
        due = np.flatnonzero(waiting & (error > 1e-12 * np.square(values).sum(axis=0)))
        if residual < MIN_RESIDUAL_FREEDOM or not len(due):
            continue
        for term in terms:
            others = [other for other in terms if not set(term) <= set(other)]
            (before, fewer), (after, more) = cells.fit(others), cells.fit([*others, term])
            if (freedom := more - fewer) > 0:
                explained = np.maximum(before - after, 0)[due]
                f = explained / freedom / (error[due] / residual)
                size = explained / (explained + error[due])
                yield _Tests(term, freedom, residual, due, f, fdtrc(freedom, residual, f), size)
        waiting[due] = False
        if not waiting.any():
            return


class _Cells:
    """Least squares on cell means, so that the cost of a fit does not grow with the data."""

    def __init__(self, values: Floats, levels: Ints) -> None:
        self._codes, cell, counts = np.unique(
            levels, axis=0, return_inverse=True, return_counts=True
        )
        in_order = values[np.argsort(cell, kind="stable")]
        self._means = np.add.reduceat(in_order, counts.cumsum() - counts) / counts[:, None]
        self._within = np.square(values - self._means[cell]).sum(axis=0)
        self._root_counts = np.sqrt(counts)[:, None]
        self._fits: dict[frozenset[_Term], tuple[Floats, int]] = {}

    def parameters(self, terms: list[_Term]) -> int:
        return sum(int(self._levels(term).max()) + 1 for term in terms)

    def fit(self, terms: list[_Term]) -> tuple[Floats, int]:
        """Each column's residual sum of squares, and the rank of the model."""
        if any(len(term) == self._codes.shape[1] for term in terms):
            return self._within, len(self._means)
        # An interaction's cells already span the terms within it.
        widest = [term for term in terms if not any(set(term) < set(other) for other in terms)]
        if (model := frozenset(widest)) not in self._fits:
            levels = [np.zeros(len(self._means), dtype=np.int64), *map(self._levels, widest)]
            design = np.hstack([each[:, None] == np.arange(each.max() + 1) for each in levels])
            design, target = design * self._root_counts, self._means * self._root_counts
            # The shuffles make thousands of columns, and one basis serves them all.
            basis, strengths, _ = np.linalg.svd(design, full_matrices=False)
            basis = basis[:, strengths > 1e-9 * strengths[0]]
            left = target - basis @ (basis.T @ target)
            self._fits[model] = self._within + np.einsum("cv,cv->v", left, left), basis.shape[1]
        return self._fits[model]

    def _levels(self, term: _Term) -> Ints:
        chosen = self._codes[:, term].T
        return codes(np.ravel_multi_index(tuple(chosen), chosen.max(axis=1) + 1))
