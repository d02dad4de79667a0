"""The answer first: a plain line for each dimension."""

import re
from collections import Counter
from collections.abc import Sequence

from annotator.analysis.data import StudyData
from annotator.analysis.results import Results
from annotator.analysis.verdicts import Verdict
from annotator.reports.numbers import listed
from annotator.reports.parts.views import View
from annotator.reports.parts.wording import condition_label
from annotator.reports.sections import Answer, Answers, Block, Heading, Lack, Points, Section, Text
from annotator.wording import counted

QUESTION = "Is the judge as good as a second clinician?"

_WORDS = {
    "as_good": "As good",
    "worse": "Worse",
    "undecided": "Undecided",
    "no_verdict": "No verdict",
}


def answer_section(data: StudyData, results: Results, views: Sequence[View]) -> Section:
    blocks: list[Block] = []
    for view in views:
        blocks += [Heading(view.title), *verdict_blocks(view)]
    if not views:
        blocks.append(
            Lack("There is no verdict yet. It needs ratings of items a judge has scored.")
        )
    if any(view.judge for view in views):
        blocks.append(Text(meaning(data)))
    return Section(QUESTION, blocks + warning_blocks(results))


def verdict_blocks(view: View) -> list[Block]:
    if not view.judge:
        rated = condition_label(view.condition, view.level)
        return [Lack(f"No verdict: no judge’s scores can be set beside these {rated}.")]
    place = (view.level, view.condition, view.judge)
    verdicts = [v for v in view.results.verdicts if (v.level, v.condition, v.judge) == place]
    lines = [
        Answer(view.labels[each.dimension], each.outcome, _WORDS[each.outcome], _sentence(each))
        for each in verdicts
    ]
    return [Text(_tally(verdicts)), Answers(lines)] if len(lines) > 1 else [Answers(lines)]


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
