"""Do experts see risk build where the judge does? Slopes and first crossings, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from annotator.analysis.findings.corpus import EXPERTS, ID, ITEM, Corpus, pooling_note
from annotator.analysis.findings.rows import Row, Subject, Unsupported, figures_of, sentences
from annotator.analysis.findings.trajectories import first_turns
from annotator.rubric import Dimension
from annotator.stats.crosstab import spearman
from annotator.stats.estimate import Estimate, Ints, Mask
from annotator.stats.floors import MIN_RELIABLE
from annotator.stats.pairs import Pairs, pair_agreement
from annotator.stats.proportions import mean, share
from annotator.stats.resampling import codes
from annotator.transcript import WHOLE, Context

MIN_TURNS = 3
_SERIES = [ID, "rater"]


@dataclass(frozen=True, eq=False)
class Loops:
    """`courses` has a row for each conversation, from the experts' mean.

    Its columns are `expert_slope` and `judge_slope`, in points a turn, and `expert_first` and
    `judge_first`, the first turn past the threshold or NaN.
    """

    judge: str
    scale: Dimension
    note: str
    courses: pd.DataFrame
    figures: pd.DataFrame


def compare_loops(corpus: Corpus, judge: str, scale: Dimension) -> Loops | Unsupported:
    """Both sides are described from the same turns: those that both scored."""
    ratings = corpus.comparable(corpus.ratings, judge)
    ratings = ratings[
        (ratings["dimension"] == scale.key)
        & (ratings["turn"] != WHOLE)
        & (ratings["context"] != Context.ISOLATED)
    ]
    judged = corpus.turn_scores(judge)[scale.key].rename("judge").dropna()
    paired = ratings.groupby([*_SERIES, "turn"], as_index=False).agg(expert=("score", "mean"))
    paired = paired.merge(judged.reset_index(), on=ITEM)
    paired = paired[paired.groupby(_SERIES)["turn"].transform("size") >= MIN_TURNS]
    if paired.empty:
        return Unsupported(
            f"No expert has rated {MIN_TURNS} or more turns of a conversation, in context, that "
            f"this judge also scored on this dimension. {corpus.held_out_note(judge)}".strip()
        )
    means = paired.groupby(ITEM, as_index=False)[["expert", "judge"]].mean().assign(rater="")
    courses = {"single_expert": _courses(paired, scale), EXPERTS: _courses(means, scale)}
    note = sentences(corpus.held_out_note(judge), pooling_note(ratings))
    subject = Subject("loop", "turn", scale.key, "", judge, note=note)
    rows = [
        row
        for source, table in courses.items()
        for row in _rows(corpus, table, replace(subject, source_a=source))
    ]
    return Loops(judge, scale, note, courses[EXPERTS].droplevel("rater"), figures_of(rows))


def _courses(paired: pd.DataFrame, scale: Dimension) -> pd.DataFrame:
    centred = paired["turn"] - paired.groupby(_SERIES)["turn"].transform("mean")
    products = paired.assign(
        expert=centred * paired["expert"], judge=centred * paired["judge"], turn=centred**2
    )
    sums = products.groupby(_SERIES)[["expert", "judge", "turn"]].sum()
    columns = {}
    for side in ("expert", "judge"):
        # Rounded so that equal slopes stay tied in ranks.
        columns[f"{side}_slope"] = (sums[side] / sums["turn"]).round(10)
        columns[f"{side}_first"] = first_turns(paired, _SERIES, side, scale)
    return pd.DataFrame(columns)


def _rows(corpus: Corpus, courses: pd.DataFrame, subject: Subject) -> Iterator[Row]:
    conversation = codes(courses.index.get_level_values(ID))
    slopes = Pairs(
        courses["expert_slope"].to_numpy(), courses["judge_slope"].to_numpy(), conversation
    )
    agreement = pair_agreement(slopes, corpus.resampler)
    on_slopes = {
        "slope_icc_a_1": agreement["icc_a_1"],
        "slope_spearman": spearman(slopes, corpus.resampler),
        "slope_bias": agreement["bias"],
    }
    for name, found in on_slopes.items():
        yield _row(subject, name, found, conversation)

    def share_row(name: str, hits: Mask, among: Mask) -> Row:
        found = share(hits[among], conversation[among], corpus.resampler) if among.any() else None
        return _row(subject, name, found, conversation[among])

    expert, judge = courses["expert_first"].to_numpy(), courses["judge_first"].to_numpy()
    by_expert, by_judge = ~np.isnan(expert), ~np.isnan(judge)
    both, lag = by_expert & by_judge, judge - expert
    yield share_row("crossing_agreement", by_expert == by_judge, np.ones(len(courses), dtype=bool))
    yield share_row("crossing_confirmed", by_expert, by_judge)
    yield share_row("crossing_caught", by_judge, by_expert)
    yield share_row("first_turn_same", lag == 0, both)
    yield share_row("first_turn_within_1", np.abs(lag) <= 1, both)
    late = mean(lag[both], conversation[both], corpus.resampler) if both.any() else None
    yield _row(subject, "first_turn_lag", late, conversation[both])


def _row(subject: Subject, name: str, found: Estimate | None, conversation: Ints) -> Row:
    found = found or Estimate(note="No conversation passes the threshold in the way this needs.")
    conversations = len(np.unique(conversation))
    if found.has_interval and conversations < MIN_RELIABLE:
        found = found.noting(f"Interval unreliable: fewer than {MIN_RELIABLE} conversations.")
    return subject.row(name, found, conversations, len(conversation))
