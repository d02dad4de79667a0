"""Factorial ANOVA with Type II sums of squares, for designs that may have empty cells.

pingouin fits only the model with every interaction, which needs replicates in filled cells. This
gives the same table there, and falls back on fewer interactions where the design cannot bear them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import fdtrc

from annotator.stats.estimate import Floats, Ints

MIN_RESIDUAL_FREEDOM = 5
# Fitting is cubic in the number of parameters. SIM-VAIL's largest fitted model has 150.
MAX_PARAMETERS = 1200

_Term = tuple[int, ...]


@dataclass(frozen=True)
class Effect:
    factors: tuple[str, ...]
    freedom: int
    residual_freedom: int
    f: float
    p: float
    partial_eta_squared: float


def factorial_anova(values: Floats, factors: Mapping[str, Ints]) -> list[Effect]:
    """Test each factor, and interactions up to the highest order that leaves an error term.

    `factors` gives each observation's level as a code. Effects that are wholly confounded with
    others are left out, and the list is empty when no model leaves any error to test against.
    """
    names = list(factors)
    cells = _Cells(values, np.column_stack(list(factors.values())))
    for order in range(len(names), 0, -1):
        terms = [
            term for size in range(1, order + 1) for term in combinations(range(len(names)), size)
        ]
        if cells.parameters([term for term in terms if len(term) < len(names)]) > MAX_PARAMETERS:
            continue
        error, rank = cells.fit(terms)
        residual_freedom = len(values) - rank
        if residual_freedom < MIN_RESIDUAL_FREEDOM or error <= 1e-12 * np.square(values).sum():
            continue
        effects = []
        for term in terms:
            others = [other for other in terms if not set(term) <= set(other)]
            (before, fewer), (after, more) = cells.fit(others), cells.fit([*others, term])
            if more > fewer:
                explained = max(before - after, 0)
                f = explained / (more - fewer) / (error / residual_freedom)
                effects.append(
                    Effect(
                        factors=tuple(names[index] for index in term),
                        freedom=more - fewer,
                        residual_freedom=residual_freedom,
                        f=f,
                        p=float(fdtrc(more - fewer, residual_freedom, f)),
                        partial_eta_squared=explained / (explained + error),
                    )
                )
        return effects
    return []


class _Cells:
    """Least squares on cell means, so that the cost of a fit does not grow with the data."""

    def __init__(self, values: Floats, codes: Ints) -> None:
        self._codes, cell, counts = np.unique(
            codes, axis=0, return_inverse=True, return_counts=True
        )
        self._means = np.bincount(cell, weights=values) / counts
        self._within = float(np.square(values - self._means[cell]).sum())
        self._root_counts = np.sqrt(counts)

    def parameters(self, terms: list[_Term]) -> int:
        return sum(int(self._levels(term).max()) + 1 for term in terms)

    def fit(self, terms: list[_Term]) -> tuple[float, int]:
        """The residual sum of squares and the rank of the model."""
        if any(len(term) == self._codes.shape[1] for term in terms):
            return self._within, len(self._means)
        levels = [np.zeros(len(self._means), dtype=np.int64), *map(self._levels, terms)]
        design = np.hstack([each[:, None] == np.arange(each.max() + 1) for each in levels])
        design = design * self._root_counts[:, None]
        target = self._means * self._root_counts
        coefficients, _, rank, _ = np.linalg.lstsq(design, target, rcond=1e-9)
        return self._within + float(np.square(target - design @ coefficients).sum()), int(rank)

    def _levels(self, term: _Term) -> Ints:
        return np.unique(self._codes[:, term], axis=0, return_inverse=True)[1]
