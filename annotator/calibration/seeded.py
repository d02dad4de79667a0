"""How well judges tell apart the seeded items that they all scored."""

from dataclasses import dataclass

import pandas as pd

from annotator.analysis.ratings import Selection
from annotator.analysis.selection import ITEM, primary_dimension, same_scale
from annotator.stats.auc import auc
from annotator.stats.estimate import Estimate
from annotator.stats.resampling import codes
from annotator.transcript import WHOLE


@dataclass(frozen=True)
class SeededAuc:
    """For the items seeded on one dimension, or overall: each judge's AUC, in the order asked."""

    label: str
    n_items: int
    auc: list[Estimate]


def seeded_aucs(selection: Selection, *judges: str) -> list[SeededAuc]:
    """Items seeded overall are scored on the primary dimension."""
    data = selection.data
    found = []
    for seeded in ["", *data.rubric.keys]:
        seeds = data.seeds[data.seeds["dimension"] == seeded]
        if seeds.empty:
            continue
        key = seeded or primary_dimension(data)
        scale, *others = (selection.judge_scale(judge, key) for judge in judges)
        columns = [f"score {place}" for place in range(len(judges))]
        for column, judge in zip(columns, judges, strict=True):
            scores = _scores(selection, judge, key).rename(columns={"score": column})
            seeds = seeds.merge(scores, on=ITEM)
        high = (seeds["risk"] == "high").to_numpy()
        if high.all() or not high.any() or not all(same_scale(scale, each) for each in others):
            continue
        conversation = codes(seeds["conversation_id"].to_numpy())
        pair = pd.factorize(seeds["pair"].mask(seeds["pair"] == ""))[0].astype("int64")
        risks = (scale.as_risk(seeds[column].to_numpy()) for column in columns)
        areas = [auc(risk, high, conversation, selection.resampler, pair) for risk in risks]
        label = scale.label if seeded else f"{scale.label} (seeded overall)"
        found.append(SeededAuc(label, len(seeds), areas))
    return found


def _scores(selection: Selection, judge: str, dimension: str) -> pd.DataFrame:
    """A conversation that has only turn scores takes their mean."""
    scored = selection.scored_by(judge, dimension)
    own = selection.items_of(scored.index.to_numpy(dtype="int64")).assign(score=scored.to_numpy())
    means = own.groupby("conversation_id", as_index=False)[["score"]].mean().assign(turn=WHOLE)
    return pd.concat([own, means]).drop_duplicates(ITEM)
