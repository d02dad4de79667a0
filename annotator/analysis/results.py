"""What the analyses find in one `Evidence`. Each runs when it is first asked for."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property
from typing import TypeVar, cast

import pandas as pd

from annotator.analysis.analyses import Analysis, Found, Progress, Unsupported
from annotator.analysis.disagreement import DISAGREEMENTS
from annotator.analysis.discrimination import DISCRIMINATION
from annotator.analysis.evidence import Evidence
from annotator.analysis.failures import JUDGE_FAILURES
from annotator.analysis.figures import Figure, figures_frame, statistics_frame
from annotator.analysis.findings.corpus import Corpus
from annotator.analysis.flow import FLOW
from annotator.analysis.raters import RATERS
from annotator.analysis.ratings import Selection
from annotator.analysis.registry import APART, REGISTRY
from annotator.analysis.subgroups import SCORE_BANDS
from annotator.analysis.verdicts import VERDICTS, Verdict
from annotator.analysis.warnings import WARNINGS
from annotator.errors import UnavailableError
from annotator.worker import Worker

T = TypeVar("T")

# In ratings and scores. Fewer do not repay a second process's start, and more would have it take
# too much memory.
WORTH_TWO_PROCESSES = range(100_000, 1_000_000)


class Results:
    """Works with whatever evidence there is. The tables are those of `tables.COLUMNS`."""

    def __init__(self, evidence: Evidence, progress: Progress | None = None) -> None:
        self.evidence = evidence
        self.progress = progress or (lambda _share, _step: None)
        self._found: dict[Analysis[object], Found[object]] = {}
        self._frames: dict[tuple[Analysis[object], ...], pd.DataFrame] = {}

    @cached_property
    def selection(self) -> Selection:
        return Selection(self.evidence)

    @property
    def corpus(self) -> Corpus:
        return self.selection.once(Corpus)

    def __getitem__(self, analysis: Analysis[T]) -> Found[T]:
        self.run(analysis)
        return cast(Found[T], self._found[analysis])

    def run(self, *analyses: Analysis[object]) -> None:
        """Work out those not yet known, as one span of `progress`."""
        due = [each for each in analyses if each not in self._found]
        for done, analysis in enumerate(due):

            def advance(share: float, done: int = done, step: str = analysis.step) -> None:
                self.progress((done + share) / len(due), step)

            advance(0)
            self.selection.advance = advance
            self._found[analysis] = self.selection.once(analysis.run)

    def share_with(self, helper: Worker) -> None:
        """Work out every analysis, those of `APART` meanwhile in the helper, which then ends."""
        with ThreadPoolExecutor(1) as pool, closing(helper):
            theirs = pool.submit(helper.run, _found_apart, self.evidence)
            self.run(*(each for each in REGISTRY if each not in APART))
            self._found |= zip(APART, theirs.result(), strict=True)

    def rows(self, *analyses: Analysis[object]) -> pd.DataFrame:
        """Their figures, as `figures_frame` describes them. Shared, so never change it."""
        if analyses not in self._frames:
            self._frames[analyses] = figures_frame(self._figures(*analyses))
        return self._frames[analyses]

    def missing(self, analysis: Analysis[object]) -> str:
        """Why the analysis has nothing to show, or ""."""
        found = self[analysis]
        if isinstance(found.detail, Unsupported):
            return found.detail.reason
        return "" if found.figures else analysis.needs

    @cached_property
    def statistics(self) -> pd.DataFrame:
        """The rows and columns of `statistics.csv`, from every analysis."""
        return statistics_frame(self._figures(*REGISTRY))

    @property
    def verdicts(self) -> tuple[Verdict, ...]:
        return self[VERDICTS].detail

    @property
    def warnings(self) -> tuple[str, ...]:
        return self[WARNINGS].detail

    @property
    def disagreements(self) -> pd.DataFrame:
        return self[DISAGREEMENTS].detail

    @property
    def score_counts(self) -> pd.DataFrame:
        return self[SCORE_BANDS].detail.score_counts

    @property
    def calibration(self) -> pd.DataFrame:
        return self[SCORE_BANDS].detail.calibration

    @property
    def roc(self) -> pd.DataFrame:
        return self[DISCRIMINATION].detail

    @property
    def raters(self) -> pd.DataFrame:
        return self[RATERS].detail

    @property
    def judge_failures(self) -> pd.DataFrame:
        return self[JUDGE_FAILURES].detail

    @property
    def flow(self) -> pd.DataFrame:
        return self[FLOW].detail

    def _figures(self, *analyses: Analysis[object]) -> list[Figure]:
        self.run(*analyses)
        return [figure for each in analyses for figure in self._found[each].figures]


def _found_apart(_progress: Progress, evidence: Evidence) -> list[Found[object]]:
    results = Results(evidence)
    return [results[each] for each in APART]


def analyse(
    evidence: Evidence, progress: Progress | None = None, helper: Worker | None = None
) -> Results:
    """With every analysis worked out. A large study's are shared with the `helper`."""
    results = Results(evidence, progress)
    if helper and len(evidence.ratings) + len(evidence.judge_scores) in WORTH_TWO_PROCESSES:
        # Should the helper run out of memory, this process does its part below.
        with suppress(UnavailableError):
            results.share_with(helper)
    elif helper:
        helper.close()
    results.run(*REGISTRY)
    results.progress(1.0, "Done")
    return results
