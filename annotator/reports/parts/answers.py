"""The answer first: a plain line for each dimension."""

import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from annotator.analysis.data import StudyData
from annotator.analysis.results import Results
from annotator.analysis.verdicts import Verdict
from annotator.reports.numbers import MISSING, listed
from annotator.reports.parts.views import View
from annotator.reports.parts.wording import condition_label
from annotator.reports.sections import (
    Answer,
    Answers,
    Block,
    Heading,
    Lack,
    Points,
    Section,
    Table,
    Text,
)
from annotator.wording import counted

QUESTION = "Is the judge as good as a second clinician?"

_VIEWS_ABREAST = 4
_WORDS = {
    "as_good": "As good",
    "worse": "Worse",
    "undecided": "Undecided",
    "no_verdict": "No verdict",
}


def answer_section(data: StudyData, results: Results, views: Sequence[View]) -> Section:
    """The first comparison with a judge gets a line for each dimension, and the rest a table."""
    judged = [view for view in views if view.judge]
    blocks: list[Block] = []
    if judged:
        blocks += [Heading(judged[0].title), *verdict_blocks(judged[0]), Text(meaning(data))]
    blocks += _side_by_side(judged[1:]) if len(judged) > 1 else []
    blocks += [block for view in views if not view.judge for block in verdict_blocks(view)]
    lack = Lack("There is no verdict yet. It needs ratings of items that a judge has scored.")
    return Section(QUESTION, (blocks or [lack]) + warning_blocks(results))


def verdict_blocks(view: View) -> list[Block]:
    if not view.judge:
        rated = condition_label(view.condition, view.level)
        return [Lack(f"No verdict: no judge’s scores can be set beside the experts’ {rated}.")]
    verdicts = _verdicts(view)
    lines = [
        Answer(view.labels[each.dimension], each.outcome, _WORDS[each.outcome], _sentence(each))
        for each in verdicts
    ]
    return [Text(_tally(verdicts)), Answers(lines)] if len(lines) > 1 else [Answers(lines)]


def _verdicts(view: View) -> list[Verdict]:
    place = (view.level, view.condition, view.judge)
    return [v for v in view.results.verdicts if (v.level, v.condition, v.judge) == place]


def _side_by_side(views: Sequence[View]) -> list[Block]:
    note = "In brackets: about how many more conversations, each rated twice, may decide it."
    tables: list[Block] = []
    for start in range(0, len(views), _VIEWS_ABREAST):
        columns = {
            view.title: {view.labels[each.dimension]: _briefly(each) for each in _verdicts(view)}
            for view in views[start : start + _VIEWS_ABREAST]
        }
        frame = pd.DataFrame(columns).fillna(MISSING).rename_axis("Dimension").reset_index()
        tables.append(Table(frame, "Verdicts for the other judges and levels.", [note]))
    return tables


def _briefly(verdict: Verdict) -> str:
    more = verdict.more_conversations
    return _WORDS[verdict.outcome] + (f" ({more:,})" if more else "")


def _sentence(verdict: Verdict) -> str:
    """The badge beside it has said "No verdict" already."""
    sentence = re.sub(r"^No verdict(\.| yet:) ", "", verdict.sentence)
    return sentence[:1].upper() + sentence[1:]


def _tally(verdicts: Sequence[Verdict]) -> str:
    counts: Counter[str] = Counter(each.outcome for each in verdicts)
    parts = [
        f"{word.lower()} on {counts[outcome]}"
        for outcome, word in _WORDS.items()
        if outcome in counts
    ]
    return f"Of {counted(len(verdicts), 'dimension')}: {listed(parts)}."


def meaning(data: StudyData) -> str:
    return (
        "“As good” means that, with 95% confidence, the judge’s agreement with a clinician falls "
        f"short of two clinicians’ agreement with each other by less than "
        f"{data.facts.settings.margin:g}. “Worse” means that it falls short by more."
    )


def warning_blocks(results: Results) -> list[Block]:
    return [Heading("Bear in mind"), Points(results.warnings)] if results.warnings else []
