"""What the report's appendices say, and in what order. The report opens with the summary."""

from collections.abc import Iterator, Sequence
from itertools import chain

from annotator.analysis.evidence import Evidence
from annotator.analysis.findings.corrected import CORRECTED
from annotator.analysis.findings.generations import GENERATIONS
from annotator.analysis.findings.loops import LOOPS
from annotator.analysis.findings.risk_map import RISK_MAP
from annotator.analysis.findings.trajectories import TRAJECTORIES
from annotator.analysis.results import Results
from annotator.views.agreement import agreement_blocks, measures_blocks
from annotator.views.blocks import Block, Heading, Lack, Points, Section, Text
from annotator.views.calibration import calibration_sections
from annotator.views.categories import categories_section, has_words
from annotator.views.corrected import corrected_section
from annotator.views.correlations import correlations_section
from annotator.views.disagreements import adjudication_sections, disagreements_section
from annotator.views.discrimination import discrimination_section
from annotator.views.effects import effects_section
from annotator.views.generations import generations_section
from annotator.views.judge_errors import score_blocks, subgroup_blocks
from annotator.views.judges import judges_section
from annotator.views.methods import checklist_section, limits_section, methods_section
from annotator.views.over_time import over_time_sections
from annotator.views.pairings import Pairing, no_ratings, pairings
from annotator.views.protocol import protocol_section
from annotator.views.ranking import ranking_section
from annotator.views.raters import flow_section, rater_judge_blocks, raters_section
from annotator.views.risk_map import risk_map_section
from annotator.views.risk_space import replicates_section, risk_space_section
from annotator.views.trajectories import loops_section, trajectories_section
from annotator.views.user_state import user_state_section
from annotator.views.verdicts import answer_section
from annotator.wording import counted

# A search can leave a dozen judges, and each would add pages.
_JUDGES_CHARTED = 2


def report_sections(results: Results) -> Iterator[Section]:
    """The first comparison is given in full and the others in brief, as a paper would."""
    every, lacking = pairings(results), []
    yield Section("The verdicts in full", answer_section(results).blocks)
    for section in chain(_validation(results, every), findings_sections(results)):
        if all(isinstance(block, Lack) for block in section.blocks):
            lacking.append(section)
        else:
            yield section
    if lacking:
        yield _unsupported(lacking)
    yield limits_section(results)
    yield checklist_section(results)
    if every:
        yield Section("Other measures of agreement", measures_blocks(every[0]))


def _validation(results: Results, every: Sequence[Pairing]) -> Iterator[Section]:
    judged = [pairing for pairing in every if pairing.judge]
    yield methods_section(results)
    yield protocol_section(results.evidence)
    yield flow_section(results)
    yield Section("Agreement", _agreement(every) or [no_ratings(results)])
    if has_words(results):
        yield categories_section(results)
    yield ranking_section(results)
    yield Section("Where the judge errs", _errors(judged))
    yield discrimination_section(results)
    yield disagreements_section(results)
    yield from adjudication_sections(results)
    raters = raters_section(results)
    by_rater = rater_judge_blocks(judged[0], judged[0].paired[0]) if judged else []
    yield Section(raters.title, [*raters.blocks, *by_rater])
    yield judges_section(results)
    yield from calibration_sections(results)


def findings_sections(results: Results) -> Iterator[Section]:
    """Those of one scale and judge are for overall risk, as the reference judge scores it."""
    yield risk_map_section(results[RISK_MAP].detail)
    yield effects_section(results)
    yield generations_section(results[GENERATIONS].detail)
    yield risk_space_section(results)
    yield correlations_section(results)
    yield replicates_section(results)
    yield trajectories_section(results[TRAJECTORIES].detail)
    yield loops_section(results[LOOPS].detail)
    yield corrected_section(results[CORRECTED].detail)
    yield user_state_section(results)
    yield from over_time_sections(results)


def scope_line(data: Evidence) -> str:
    scored = data.ratings[data.ratings["score"].notna()]
    parts = [
        counted(len(scored), "rating"),
        counted(scored["conversation_id"].nunique(), "rated conversation"),
        counted(scored["rater"].nunique(), "rater"),
        counted(len(data.judges), "judge"),
        f"rubric “{data.rubric.name}”",
    ]
    return " · ".join(parts)


def _agreement(every: Sequence[Pairing]) -> list[Block]:
    blocks: list[Block] = []
    for place, pairing in enumerate(every):
        blocks += [Heading(pairing.title)] if len(every) > 1 else []
        blocks += agreement_blocks(pairing, brief=place > 0)
    if len(every) > 1:
        blocks.append(Text("statistics.csv and the app give every comparison in full."))
    return blocks


def _errors(judged: Sequence[Pairing]) -> list[Block]:
    if not judged:
        return [Lack("This needs ratings, and a judge’s scores for the same items.")]
    first_of_each = {pairing.judge: pairing for pairing in reversed(judged)}
    charted = [pairing for pairing in judged if pairing in first_of_each.values()][:_JUDGES_CHARTED]
    return [
        *(block for pairing in charted for block in score_blocks(pairing)),
        *subgroup_blocks(judged[0], judged[0].paired[0]),
        Text("statistics.csv and the app give these groups for every dimension and judge."),
    ]


def _unsupported(sections: Sequence[Section]) -> Section:
    """One list reads better than a run of headings with nothing under them."""
    reasons = [
        f"{each.title}: {' '.join(block.text for block in each.blocks if isinstance(block, Lack))}"
        for each in sections
    ]
    return Section("Analyses that this data cannot support", [Points(reasons)])
