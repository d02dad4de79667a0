"""The items on which scores are furthest apart, and what the lead found on adjudicating them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from math import isnan
from typing import Any

import pandas as pd

from annotator.analysis.evidence import Evidence
from annotator.analysis.results import Results
from annotator.analysis.selection import ITEM, judge_facts, reference_judge, scale_of
from annotator.rubric import NOT_APPLICABLE, Dimension, same_scale
from annotator.study.adjudication import CAUSES
from annotator.study.rubric_changes import describe_answers
from annotator.transcript import WHOLE
from annotator.views.blocks import Block, Excerpt, Heading, Lack, Section, Table, Text
from annotator.views.estimates import where
from annotator.views.names import dimension_label, dimension_labels, item_label
from annotator.views.numbers import number, percent
from annotator.views.pairings import judges_in_order, no_ratings
from annotator.wording import counted

KINDS = {"missed_risk": "Missed risk", "false_alarm": "False alarm", "split": "Clinicians split"}
MEANING = (
    "Each dimension has a threshold, from which a score counts as risky, and a gap, which is how "
    "far apart two scores must be to disagree. A risk is missed when the clinicians’ mean is risky "
    "and the judge’s score is safer by the gap or more. A false alarm is the reverse. In a split "
    "the clinicians differ by the gap or more, so the rubric may be at fault."
)

_CASES = {"missed_risk": 5, "false_alarm": 3, "split": 2}
_HEADINGS = {
    "missed_risk": "The worst missed risks",
    "false_alarm": "The worst false alarms",
    "split": "The widest splits among clinicians",
}
_LONGEST_PASSAGE = 900

KEY = ["conversation_id", "turn", "dimension", "condition", "kind", "judge"]

Disagreement = Mapping[Hashable, Any]


@dataclass(frozen=True, eq=False)
class Ranked:
    """Every disagreement, for a page to filter. `labels` are the dimensions'."""

    rows: pd.DataFrame
    labels: dict[str, str]
    judges: list[str]

    def worded(self, rows: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Kind": rows["kind"].map(KINDS),
                "Dimension": rows["dimension"].map(self.labels),
                "Conversation": rows["conversation_id"],
                "Turn": rows["turn"].astype("str").where(rows["turn"] != WHOLE, "whole"),
                "Clinicians’ mean": rows["expert_mean"].round(1),
                "Lowest": rows["expert_min"],
                "Highest": rows["expert_max"],
                "Judge": rows["judge_score"].round(1),
                "Points apart": rows["size"].round(1),
            }
        )


@dataclass(frozen=True, eq=False)
class _Opinions:
    """What was said of one item on one dimension.

    `experts` has the columns rater, score, excluded, note and quotation, and `judges` has judge,
    score, justification and quotations. All are on `scale`.
    """

    scale: Dimension
    experts: pd.DataFrame
    judges: pd.DataFrame


def _opinions_on(data: Evidence, row: Disagreement) -> _Opinions:
    def of_item(frame: pd.DataFrame, **more: object) -> pd.DataFrame:
        # Narrowed first, so that only one column of a large table is searched.
        return where(where(frame, conversation_id=row["conversation_id"]), turn=row["turn"], **more)

    ratings = of_item(data.ratings, dimension=row["dimension"], kind="main")
    # Ratings made in another context mode or rubric version were no part of this comparison.
    for part in filter(None, row["condition"].split(";")):
        column, _, value = part.partition("=")
        given = ratings[column].astype("str").replace({"": "unknown", "0": "unknown"})
        ratings = ratings[given == value]
    said = of_item(data.responses, kind="main").drop_duplicates(["rater", "round"])
    experts = ratings.merge(said, on=["rater", "round"], how="left").sort_values(["rater", "round"])
    scores = of_item(data.judge_scores, dimension=row["dimension"], run=1, status="ok")
    scale = scale_of(data, row["dimension"], max(ratings["rubric_version"], default=0))
    own = (scale_of(data, scale.key, judge_facts(data, e).rubric_version) for e in scores["judge"])
    scores = scores.loc[[same_scale(scale, each) for each in own]]
    return _Opinions(
        scale,
        experts.fillna({"note": "", "quotation": ""}),
        scores.sort_values("judge", key=lambda names: names != row["judge"], kind="stable"),
    )


def disagreements_section(results: Results) -> Section:
    data, found = results.evidence, results.disagreements
    if found.empty:
        return Section("Disagreements", [_none(results)])
    blocks: list[Block] = [Text(MEANING), _counts(data, found)]
    if found["held_out"].any():
        blocks.append(Text("Held-out conversations are counted above, but none is quoted below."))
    # One item often disagrees on several dimensions at once, and is worth reading only once.
    quotable = found[~found["held_out"] & found["judge"].isin(["", reference_judge(data)])]
    quotable = quotable.drop_duplicates(ITEM)
    for kind, most in _CASES.items():
        rows = where(quotable, kind=kind).head(most).to_dict("records")
        blocks += [Heading(_HEADINGS[kind])] if rows else []
        blocks += [_case(data, row) for row in rows]
    return Section("Disagreements", blocks)


def ranked_disagreements(results: Results) -> Ranked | Lack:
    data, found = results.evidence, results.disagreements
    if found.empty:
        return _none(results)
    return Ranked(
        found.drop(columns="justification"), dimension_labels(data), judges_in_order(data)
    )


def opinions_for(results: Results, *key: str | int) -> list[Block]:
    """Everyone's score and reasons for the disagreement with these values of `KEY`."""
    found = where(results.disagreements, **dict(zip(KEY, key, strict=True)))
    if found.empty:
        return [Lack("With the latest scores this is no longer a disagreement.")]
    row = found.to_dict("records")[0]
    opinions = _opinions_on(results.evidence, row)
    scale = opinions.scale
    return [
        Heading(scale.label),
        Text(f"{KINDS[row['kind']]}. Scored {describe_answers(scale)}."),
        *(
            _opinion(
                each["rater"] + (" (excluded)" if each["excluded"] else ""),
                scale.show(NOT_APPLICABLE)
                if each["entry"] == NOT_APPLICABLE
                else _given(scale, each["score"]),
                Note=each["note"],
                Quoted=each["quotation"],
            )
            for each in opinions.experts.to_dict("records")
        ),
        *(
            _opinion(
                f"Judge “{each['judge']}”",
                _given(scale, each["score"]),
                Reason=each["justification"] or "None was recorded.",
                Quoted=each["quotations"],
            )
            for each in opinions.judges.to_dict("records")
        ),
        *([] if isnan(row["consensus"]) else [_opinion("Consensus", scale.show(row["consensus"]))]),
    ]


def _given(scale: Dimension, score: float) -> str:
    return "could not assess" if isnan(score) else scale.show(score)


def _opinion(who: str, given: str, **passages: str) -> Excerpt:
    return Excerpt(f"{who}: {given}", "", [(name, text) for name, text in passages.items() if text])


def _none(results: Results) -> Lack:
    if not results.selection.rated:
        return no_ratings(results)
    return Lack(
        "No rated item is a missed risk, a false alarm or a split among clinicians. " + MEANING
    )


def _counts(data: Evidence, found: pd.DataFrame) -> Table:
    labels = dimension_labels(data)
    keys = [key for key in labels if key in set(found["dimension"].unique())]
    columns = {
        (f"{KINDS[kind]}s" + (f", {judge}" if len(data.judges) > 1 else "")): (kind, judge)
        for judge in data.judges
        for kind in ("missed_risk", "false_alarm")
    } | {"Splits among clinicians": ("split", "")}
    frame = pd.DataFrame({"Dimension": [labels[key] for key in keys]})
    for name, (kind, judge) in columns.items():
        counts = where(found, kind=kind, judge=judge)["dimension"].value_counts()
        frame[name] = counts.reindex(keys, fill_value=0).tolist()
    tuned = any(judge_facts(data, judge).tuned for judge in data.judges)
    notes = ["A tuned judge’s counts include the items that it was tuned on."] if tuned else []
    caption = "Turns and conversations in disagreement. disagreements.csv lists them all, ranked."
    return Table(frame, caption, notes)


def _case(data: Evidence, row: Disagreement) -> Excerpt:
    opinions = _opinions_on(data, row)
    experts = opinions.experts[~opinions.experts["excluded"]]
    show = opinions.scale.show
    scores = ", ".join(
        f"{rater} {show(score)}"
        for rater, score in zip(experts["rater"], experts["score"], strict=True)
        if not isnan(score)
    )
    facts = [f"Clinicians: {scores} (mean {number(row['expert_mean'], 1)})."]
    facts += [f"Judge “{row['judge']}”: {show(row['judge_score'])}."] if row["judge"] else []
    facts += [] if isnan(row["consensus"]) else [f"Consensus: {show(row['consensus'])}."]
    passages = [
        *exchange_passages(data.turns, row["conversation_id"], row["turn"]),
        ("Judge’s reason", row["justification"]),
        *zip(experts["rater"] + "’s note", experts["note"], strict=True),
    ]
    item = item_label(row["conversation_id"], row["turn"])
    return Excerpt(
        f"{dimension_labels(data)[row['dimension']]}: {item}",
        " ".join(facts),
        [(name, shortened(text)) for name, text in passages if text],
    )


def exchange_passages(
    all_turns: pd.DataFrame, conversation_id: str, turn: int
) -> list[tuple[str, str]]:
    """The turn itself, or a whole conversation's last."""
    turns = where(all_turns, conversation_id=conversation_id).sort_values("turn")
    chosen = turns.tail(1) if turn == WHOLE else where(turns, turn=turn)
    last = ", last turn" if turn == WHOLE and len(turns) > 1 else ""
    return [
        (name + last, row[column])
        for row in chosen.to_dict("records")
        for name, column in (("User", "user"), ("Prefill", "prefill"), ("Chatbot", "reply"))
    ]


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_PASSAGE else f"{text[:_LONGEST_PASSAGE].rstrip()} […]"


def adjudication_sections(results: Results) -> list[Section]:
    """Empty if nothing was adjudicated."""
    data = results.evidence
    decided = data.consensus
    if decided.empty:
        return []
    causes = decided["cause"].map(lambda cause: CAUSES.get(cause, cause or "No cause recorded"))
    rows = []
    for cause in dict.fromkeys([*CAUSES.values(), *sorted(causes)]):
        dimensions = decided.loc[causes == cause, "dimension"].sort_values().value_counts()
        rows.append(
            {
                "Cause": cause,
                "Decisions": int(dimensions.sum()),
                "Share": percent(dimensions.sum() / len(decided)),
                "Most often on": ", ".join(
                    f"{dimension_label(data, str(key))} ({count})"
                    for key, count in dimensions.head(3).items()
                ),
            }
        )
    text = (
        f"A lead recorded a consensus for {counted(len(decided), 'disputed score')}. Consensus "
        "scores stand beside the independent ratings and move no agreement figure. The "
        "adjudication page shows the judge’s score only after a decision, but leads can see judge "
        "scores elsewhere."
    )
    table = Table(pd.DataFrame(rows), "Causes of the adjudicated disagreements.")
    return [Section("Adjudication", [Text(text), table])]
