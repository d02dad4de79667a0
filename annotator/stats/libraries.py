"""Point estimates from the libraries that a paper would cite, with their traps closed.

Call these only where the statistic is defined: the libraries answer constant scores with noise.
"""

import numpy as np
import pandas as pd

from annotator.stats.crosstab import merge_near_ties
from annotator.stats.estimate import Floats, Ints, Mask, round_half_up

# krippendorff builds an array of items x distinct scores x distinct scores.
_MAX_ALPHA_CELLS = 5_000_000
_MIN_ICC_ITEMS = 3


def pingouin_iccs(table: Floats) -> dict[str, float]:
    """The six forms for a complete table of items by raters; none for a table too small for it."""
    import pingouin

    items, raters = table.shape
    if items < _MIN_ICC_ITEMS:
        return {}
    # Each row gets its own id, or pingouin would average the stacked pairs of one item.
    item, rater = np.divmod(np.arange(table.size), raters)
    long = pd.DataFrame({"item": item, "rater": rater, "score": table.ravel()})
    with np.errstate(divide="ignore", invalid="ignore"):
        found = pingouin.intraclass_corr(long, targets="item", raters="rater", ratings="score")
    names = [f"icc_{name[4]}_{name[6]}".lower() for name in found["Type"]]
    return dict(zip(names, map(float, found["ICC"]), strict=True))


def krippendorff_alphas(item: Ints, score: Floats) -> dict[str, float]:
    """Both alphas for ratings of items numbered from 0; none if that would exhaust memory."""
    import krippendorff

    values, column = np.unique(merge_near_ties(score), return_inverse=True)
    items = int(item.max()) + 1
    if items * len(values) ** 2 > _MAX_ALPHA_CELLS:
        return {}
    counts = np.bincount(item * len(values) + column, minlength=items * len(values))
    given = {"value_counts": counts.reshape(items, -1), "value_domain": values}
    return {
        "alpha_ordinal": float(krippendorff.alpha(**given, level_of_measurement="ordinal")),
        "alpha_interval": float(krippendorff.alpha(**given, level_of_measurement="interval")),
    }


def sklearn_kappa(first: Floats, second: Floats) -> float:
    """Quadratic kappa on scores rounded half up."""
    from sklearn.metrics import cohen_kappa_score

    scores = round_half_up(np.array([first, second])).astype(np.int64)
    # Without every point in between, scores that nobody gave would shorten the distances.
    labels = np.arange(scores.min(), scores.max() + 1)
    distinct, counts = np.unique(scores, axis=1, return_counts=True)
    kappa = cohen_kappa_score(*distinct, labels=labels, weights="quadratic", sample_weight=counts)
    return float(kappa)


def sklearn_auc(risk: Floats, high: Mask) -> float:
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(high, merge_near_ties(risk)))
