"""The full set of agreement statistics for two sources."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from annotator.stats.crosstab import category_agreement, rank_agreement
from annotator.stats.estimate import Estimate, Floats
from annotator.stats.floors import floor_flag
from annotator.stats.icc import classical_iccs
from annotator.stats.libraries import krippendorff_alphas, pingouin_iccs, sklearn_kappa
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.resampling import Resampler

HEADLINE = ("icc_a_1", "icc_c_1", "bias")

_HELD_DOWN_BY_FLOORS = ("icc", "alpha", "kappa", "spearman")


def compare(pairs: Pairs, points: int, resampler: Resampler) -> dict[str, Estimate]:
    """ICCs, differences, ranks and categories, on a scale of `points` points."""
    found = (
        pair_agreement(pairs, resampler)
        | rank_agreement(pairs, resampler)
        | category_agreement(pairs, points, resampler)
    )
    # The libraries take no weights, so design-weighted figures are the kernels' own.
    if pairs.design_weight is None and found["alpha_interval"].defined:
        item = np.repeat(np.arange(len(pairs)), 2)
        values = pingouin_iccs(pairs.table) | krippendorff_alphas(item, pairs.table.ravel())
        if found["kappa_quadratic"].defined:
            values["kappa_quadratic"] = sklearn_kappa(pairs.first, pairs.second)
        found = with_values(found, values)
    return flag_floors(found, pairs.first, pairs.second)


def with_values(found: Mapping[str, Estimate], values: Mapping[str, float]) -> dict[str, Estimate]:
    """Put a library's point estimates in place of the kernels', where those are defined."""
    return {
        name: replace(each, value=values[name]) if each.defined and name in values else each
        for name, each in found.items()
    }


def flag_floors(found: Mapping[str, Estimate], *scores: Floats) -> dict[str, Estimate]:
    flag = floor_flag(*scores)
    return {
        name: each.noting(flag) if each.defined and name.startswith(_HELD_DOWN_BY_FLOORS) else each
        for name, each in found.items()
    }


def classical(table: Floats, found: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """Each defined ICC in `found` again, with the F interval that other papers report."""
    if not any(each.defined for name, each in found.items() if name.startswith("icc")):
        return {}
    return {
        f"{form}_classical": replace(each, value=found[form].value).noting(
            "Treats items as independent; for comparison with other papers."
        )
        for form, each in classical_iccs(table).items()
        if form in found and found[form].defined
    }
