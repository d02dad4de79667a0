"""The experts' agreement with each other."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from annotator.analysis.comparison import classical, flag_floors, with_values
from annotator.analysis.figures import EXPERTS, Figure, Subject, only, rater_source
from annotator.analysis.ratings import Rated, Selection
from annotator.stats.crosstab import category_agreement, spearman
from annotator.stats.floors import interval_caution
from annotator.stats.libraries import krippendorff_alphas, pingouin_iccs, sklearn_kappa
from annotator.stats.pairs import Pairs
from annotator.stats.panel import (
    anonymous_columns,
    centred_spearman,
    complete_iccs,
    panel_ac2,
    panel_closeness,
    panel_reliability,
)
from annotator.stats.resampling import Resampler

ANALYSIS = "expert_expert"
# A larger panel has too many pairs of raters to read, each with too few items.
MAX_RATERS_IN_PAIRS = 5
MIN_ITEMS_IN_PAIR = 10


def expert_expert(rated: Rated, resampler: Resampler) -> list[Figure]:
    panel, shared = rated.panel, rated.panel.shared
    found = (
        complete_iccs(panel, resampler)
        | panel_reliability(panel, resampler)
        | panel_closeness(panel, resampler)
    )
    found["ac2_quadratic"] = panel_ac2(panel, len(rated.scale.points), resampler)
    found["spearman_centred"] = centred_spearman(panel, resampler)
    if panel.design_weight is None and found["alpha_interval"].defined:
        found = with_values(found, krippendorff_alphas(shared.item, shared.score))
        table = panel.complete_table()
        if table is not None:
            found = with_values(found, pingouin_iccs(table))
            found |= classical(table, found)
    return _subject(rated).figures(flag_floors(found, shared.score))


def experts_headline(rated: Rated, resampler: Resampler) -> list[Figure]:
    found = panel_reliability(rated.panel, resampler)
    return _subject(rated).figures(only(found, ("icc_1_1", "alpha_ordinal")))


def rater_pairs(rated: Rated, selection: Selection) -> list[Figure]:
    """Kappa and Spearman for each two raters of a small panel. They are never averaged."""
    panel, resampler = rated.panel, selection.resampler
    raters = np.unique(panel.rater)
    if len(raters) > MAX_RATERS_IN_PAIRS:
        return []
    figures = []
    for one, other in combinations(raters, 2):
        first, second = panel.rater == one, panel.rater == other
        _, left, right = np.intersect1d(rated.key[first], rated.key[second], return_indices=True)
        if len(left) < MIN_ITEMS_IN_PAIR:
            continue
        table = np.column_stack([panel.score[first][left], panel.score[second][right]])
        scores, others = anonymous_columns(table).T
        pairs = Pairs(scores, others, panel.conversation[first][left])
        found = only(
            category_agreement(pairs, len(rated.scale.points), resampler), ["kappa_quadratic"]
        )
        if found["kappa_quadratic"].defined:
            found = with_values(
                found, {"kappa_quadratic": sklearn_kappa(pairs.first, pairs.second)}
            )
        names = (rater_source(selection.raters[each]) for each in (one, other))
        subject = Subject.of(ANALYSIS, rated, *names).resting_on(pairs)
        figures += subject.figures(found | {"spearman": spearman(pairs, resampler)})
    return figures


def _subject(rated: Rated) -> Subject:
    shared = rated.panel.shared
    return replace(
        Subject.of(ANALYSIS, rated, EXPERTS),
        n_items=len(shared.size),
        n_conversations=shared.conversations,
        caution=interval_caution(shared.conversation, shared.score),
    )
