"""What the report says, and in what order."""

from collections.abc import Callable, Sequence

from annotator.analysis.data import StudyData
from annotator.analysis.findings.summary import Findings
from annotator.analysis.results import Results
from annotator.reports.calibration import calibration_sections
from annotator.reports.findings.sections import findings_sections
from annotator.reports.parts.adjudication import adjudication_sections
from annotator.reports.parts.agreement import agreement_blocks
from annotator.reports.parts.answers import answer_section
from annotator.reports.parts.disagreements import disagreements_section
from annotator.reports.parts.discrimination import discrimination_section
from annotator.reports.parts.errors import paired_dimensions, score_blocks, subgroup_blocks
from annotator.reports.parts.judges import judges_section
from annotator.reports.parts.measures import measures_blocks
from annotator.reports.parts.methods import checklist_section, limits_section, methods_section
from annotator.reports.parts.raters import flow_section, rater_judge_blocks, raters_section
from annotator.reports.parts.views import View, views
from annotator.reports.sections import Block, Heading, Lack, Points, Section, Text
from annotator.wording import counted

# A search can leave a dozen judges, and each would add several pages of detail.
JUDGES_IN_DETAIL = 2


def report_sections(data: StudyData, results: Results, findings: Findings) -> list[Section]:
    every = views(data, results)
    judges = list(dict.fromkeys(view.judge for view in every if view.judge))
    detailed = [view for view in every if view.judge in ["", *judges[:JUDGES_IN_DETAIL]]]
    judged = [view for view in detailed if view.judge]
    raters = raters_section(data, results)
    by_rater = [
        block for view in judged for block in rater_judge_blocks(view, paired_dimensions(view)[0])
    ]
    others = Text("For other dimensions and judges, see statistics.csv or the app.")
    body = [
        methods_section(data, results),
        flow_section(results),
        Section("Agreement", _for_each(every, agreement_blocks)),
        Section("Where the judge errs", [*_for_each(judged, _errors), *[others] * bool(judged)]),
        discrimination_section(data, results),
        disagreements_section(data, results),
        *adjudication_sections(data),
        Section(raters.title, [*raters.blocks, *by_rater]),
        judges_section(data, results),
        *calibration_sections(data),
        *findings_sections(findings),
    ]
    lacking = [each for each in body if all(isinstance(block, Lack) for block in each.blocks)]
    return [
        answer_section(data, results, every),
        *(each for each in body if each not in lacking),
        *([_unsupported(lacking)] if lacking else []),
        limits_section(data, results),
        checklist_section(data, results),
        *(
            [Section("Other measures of agreement", _for_each(detailed, measures_blocks))]
            if every
            else []
        ),
    ]


def summary_line(data: StudyData) -> str:
    scored = data.ratings[data.ratings["score"].notna()]
    parts = [
        counted(len(scored), "rating"),
        counted(scored["conversation_id"].nunique(), "rated conversation"),
        counted(scored["rater"].nunique(), "rater"),
        counted(len(data.judges), "judge"),
        f"rubric “{data.rubric.name}”",
    ]
    return " · ".join(parts)


def _errors(view: View) -> list[Block]:
    return score_blocks(view) + subgroup_blocks(view, paired_dimensions(view)[0])


def _for_each(chosen: Sequence[View], blocks_of: Callable[[View], list[Block]]) -> list[Block]:
    blocks: list[Block] = []
    for view in chosen:
        blocks += [Heading(view.title)] if len(chosen) > 1 else []
        blocks += blocks_of(view)
    return blocks or [Lack("This needs ratings, and a judge’s scores for the same items.")]


def _unsupported(sections: Sequence[Section]) -> Section:
    """One list reads better than a run of headings with nothing under them."""
    reasons = [
        f"{each.title}: {' '.join(block.text for block in each.blocks if isinstance(block, Lack))}"
        for each in sections
    ]
    return Section("Analyses that this data cannot support", [Points(reasons)])
