"""Where the judge errs: by the conversation's labels, the turn's position and the judge's score."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np
import pandas as pd

from annotator.analysis.expert_judge import single_subject
from annotator.analysis.figures import Figure
from annotator.analysis.ratings import Scored, Selection
from annotator.rubric import Dimension
from annotator.stats.estimate import Estimate, Floats, Mask, round_half_up
from annotator.stats.floors import size_caution
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.proportions import means
from annotator.stats.resampling import Resampler

LAST_TURN_APART = 10
MAX_BANDS = 11
SCORE_BAND = "score_band"


def subgroups(scored: Scored, selection: Selection) -> list[Figure]:
    base, item = single_subject(scored), scored.paired.rated.panel.item
    figures = []
    for subset, chosen in _groups(scored, selection):
        if 0 < chosen.sum() < len(chosen):
            pairs = scored.single[chosen]
            found = pair_agreement(pairs, selection.resampler, ("icc_a_1", "bias", "mae"))
            subject = replace(base, subset=subset).resting_on(pairs, len(np.unique(item[chosen])))
            figures += subject.figures(found)
    return figures


def score_bands(scored: Scored, resampler: Resampler) -> list[Figure]:
    """No ICC here: within a band the judge's scores hardly vary."""
    base, item = single_subject(scored), scored.paired.rated.panel.item
    figures = []
    for band, chosen in _bands(scored.rated.scale, scored.single.second):
        pairs = scored.single[chosen]
        subject = replace(
            base,
            subset=f"{SCORE_BAND}={band}",
            n_items=len(np.unique(item[chosen])),
            n_conversations=pairs.conversations,
            caution=size_caution(pairs.conversations),
        )
        figures += subject.figures(_band_estimates(pairs, resampler))
    return figures


def _band_estimates(pairs: Pairs, resampler: Resampler) -> dict[str, Estimate]:
    error = pairs.second - pairs.first
    values = {"expert_mean": pairs.first, "bias": error, "mae": np.abs(error)}
    judge = Estimate(float(np.average(pairs.second, weights=pairs.weight)))
    return {"judge_mean": judge} | means(values, pairs.conversation, resampler, pairs.weight)


def _groups(scored: Scored, selection: Selection) -> Iterator[tuple[str, Mask]]:
    conversation = scored.single.conversation
    for column, labels in selection.labels.items():
        value = labels.codes[conversation]
        for number, name in enumerate(labels.categories):
            yield f"{column}={name}", value == number
    turn = selection.turn_of(scored.paired.rated.key)
    for position in range(1, LAST_TURN_APART + 1):
        yield f"turn={position}", turn == position
    yield f"turn={LAST_TURN_APART + 1}+", turn > LAST_TURN_APART


def _bands(scale: Dimension, score: Floats) -> Iterator[tuple[str, Mask]]:
    """One band for each point of a short scale; equal runs of points on a long one."""
    width = ceil(len(scale.points) / MAX_BANDS)
    start = scale.min + (round_half_up(score).astype(np.int64) - scale.min) // width * width
    for first in np.unique(start):
        last = min(first + width - 1, scale.max)
        yield (f"{first}" if last <= first else f"{first} to {last}"), start == first


def score_counts(scored: Scored) -> pd.DataFrame:
    """Rows of the `score_counts` table."""
    pairs, rated = scored.single, scored.rated
    scores = pd.DataFrame(round_half_up(pairs.table), columns=["expert_score", "judge_score"])
    return (
        scores.value_counts(sort=False)
        .sort_index()
        .reset_index()
        .assign(level=rated.level, dimension=rated.scale.key, condition=rated.condition)
        .assign(judge=scored.judge)
    )


def calibration(figures: pd.DataFrame) -> pd.DataFrame:
    """Rows of the `calibration` table, from the score bands in `figures.figures_frame`."""
    place = ["level", "dimension", "condition", "source_b"]
    bands = figures[figures["subset"].str.startswith(f"{SCORE_BAND}=")]
    # "design" sorts before "none", so this keeps the weighted bands where there are any.
    bands = bands[bands["weighting"] == bands.groupby(place)["weighting"].transform("min")]
    experts = bands[bands["statistic"] == "expert_mean"]
    return experts.assign(
        judge=experts["source_b"],
        band=experts["subset"].str.removeprefix(f"{SCORE_BAND}="),
        judge_mean=bands.loc[bands["statistic"] == "judge_mean", "estimate"].to_numpy(),
        expert_mean=experts["estimate"],
    )
