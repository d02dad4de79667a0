"""Agreement among the experts and with each judge, and the verdicts that follow from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pandas as pd

from annotator.analysis.expert_expert import expert_expert, experts_headline, rater_pairs
from annotator.analysis.expert_judge import each_rater, expert_judge, headline
from annotator.analysis.figures import WITH_EXCLUDED, Figure
from annotator.analysis.ratings import Rated, Scored, Selection
from annotator.analysis.selection import held_out, judge_facts
from annotator.analysis.subgroups import score_bands, score_counts, subgroups
from annotator.analysis.verdicts import Verdict, alternative_annotator, ceiling, decide
from annotator.stats.estimate import Estimate

Progress = Callable[[float, str], None]
DEVELOPMENT = "part=development"


@dataclass(frozen=True)
class Agreement:
    """`score_counts` holds parts of the table of that name."""

    figures: list[Figure] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    score_counts: list[pd.DataFrame] = field(default_factory=list)


def agreement_in(selection: Selection, progress: Progress | None = None) -> Agreement:
    found, resampler = Agreement(), selection.resampler
    for done, rated in enumerate(selection.rated):
        if progress:
            progress(done / len(selection.rated), f"Agreement on {rated.scale.label}")
        for weighted in rated.weightings:
            found.figures.extend(expert_expert(weighted, resampler))
        found.figures.extend(rater_pairs(rated, selection))
        for judge in selection.judges:
            _add_judge(found, rated, judge, selection)
    for rated in selection.rated_by_anyone:
        found.figures.extend(_with_excluded(rated, selection))
    return found


def _add_judge(found: Agreement, rated: Rated, judge: str, selection: Selection) -> None:
    resampler = selection.resampler
    samples = [selection.fair(weighted, judge) for weighted in rated.weightings]
    sample, cited = samples[0], samples[-1]
    figures = [*each_rater(sample, selection), *alternative_annotator(sample)]
    for scored in samples:
        against = ceiling(scored, resampler)
        figures += expert_judge(scored, resampler) + against
        figures += subgroups(scored, selection) + score_bands(scored, resampler)
    found.figures.extend(_explained(figures, sample, selection))
    found.verdicts.append(decide(cited, against, selection))
    found.score_counts.append(score_counts(sample))
    if judge_facts(selection.data, judge).tuned:
        found.figures.extend(_on_development(rated, judge, selection))


def _with_excluded(rated: Rated, selection: Selection) -> list[Figure]:
    """The headline as it would be had no rater been excluded."""
    figures, resampler = [], selection.resampler
    for weighted in rated.weightings:
        figures += experts_headline(weighted, resampler)
        for judge in selection.judges:
            scored = selection.fair(weighted, judge)
            found = headline(scored, resampler) + ceiling(scored, resampler)
            figures += _explained(found, scored, selection)
    return _marked(figures, "Includes the excluded raters.", WITH_EXCLUDED)


def _on_development(rated: Rated, judge: str, selection: Selection) -> list[Figure]:
    seen = ~selection.among(held_out(selection.data), rated.key)
    figures = headline(Scored.of(rated, judge, selection)[seen], selection.resampler)
    return _marked(
        figures, "The judge may have been tuned on these, which flatters it.", DEVELOPMENT
    )


def _explained(figures: list[Figure], scored: Scored, selection: Selection) -> list[Figure]:
    """Say what kept items from a judge's figures."""
    if scored.obstacle:
        return [each._replace(estimate=Estimate(note=scored.obstacle)) for each in figures]
    if judge_facts(selection.data, scored.judge).tuned:
        return _marked(figures, "Held-out conversations only.")
    return figures


def _marked(figures: list[Figure], note: str, subset: str = "") -> list[Figure]:
    return [
        Figure(
            replace(
                subject, subset=subset or subject.subset, note=f"{subject.note} {note}".strip()
            ),
            statistic,
            estimate,
        )
        for subject, statistic, estimate in figures
    ]
