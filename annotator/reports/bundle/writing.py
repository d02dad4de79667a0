"""The bundle: the report, every number, and the data to get those numbers again."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from annotator.analysis.analyses import Progress
from annotator.analysis.evidence import COLUMNS, Evidence
from annotator.analysis.results import Results, analyse
from annotator.reports.bundle.destination import staged
from annotator.reports.bundle.dictionary import data_dictionary
from annotator.reports.bundle.latex import latex_tables
from annotator.reports.bundle.manifest import write_manifest
from annotator.reports.bundle.r_script import analysed_ratings, r_script
from annotator.reports.bundle.spreadsheets import write_csv, write_workbook
from annotator.reports.documents import drawn_report
from annotator.reports.figures import renderer
from annotator.reports.html import TEMPLATES
from annotator.views.agreement import main_table
from annotator.views.pairings import pairings
from annotator.views.summary import DEFAULT_TITLE
from annotator.views.verdict_files import missed_frame, verdicts_frame
from annotator.worker import Worker

_ALWAYS = ("ratings", "judge_scores", "metadata", "seeds")


class Written(NamedTuple):
    """`fault` says why figures are missing from the bundle, or is empty."""

    results: Results
    fault: str


def write_bundle(
    data: Evidence,
    destination: Path,
    progress: Progress | None = None,
    helper: Worker | None = None,
) -> Written:
    """Write to a folder or a .zip file, whole or not at all.

    Raters are called whatever `data` calls them.
    """
    report = progress or (lambda _share, _step: None)
    with staged(destination) as folder, renderer() as draw:
        results = analyse(
            data,
            lambda done, step: report(
                0.6 * done, step if done < 1 else "Tables, figures and report"
            ),
            helper,
        )
        drawn = drawn_report(results, draw, lambda: _write_tables(folder, results))
        pages = [("summary.html", drawn.summary), ("report.html", drawn.page)]
        _write_texts(folder, [*drawn.figures, *pages, *_companions(results)])
        write_manifest(folder, data.facts)
    report(1.0, "Done")
    return Written(results, drawn.fault)


def _write_tables(folder: Path, results: Results) -> None:
    data, statistics = results.evidence, results.statistics
    inputs = {name: getattr(data, name) for name in COLUMNS}
    verdicts = verdicts_frame(results)
    tables = {
        "verdicts": verdicts,
        "missed": missed_frame(results),
        "statistics": statistics,
        "disagreements": results.disagreements,
        **{name: frame for name, frame in inputs.items() if name in _ALWAYS or len(frame)},
        "analysed_ratings": analysed_ratings(results.selection),
    }
    dictionary = data_dictionary(data, tables)
    for name, frame in {**tables, "dictionary": dictionary}.items():
        write_csv(frame, folder / f"{name}.csv")
    sheets = {"statistics": statistics, "verdicts": verdicts, "dictionary": dictionary}
    if data.facts.notice:
        sheets["notice"] = pd.DataFrame({"notice": [data.facts.notice]})
    write_workbook(sheets, folder / "statistics.xlsx")


def _companions(results: Results) -> Iterable[tuple[str, str]]:
    data, facts = results.evidence, results.evidence.facts
    readme = TEMPLATES.get_template("bundle-readme.txt")
    yield "README.txt", readme.render(title=facts.title or DEFAULT_TITLE, notice=facts.notice)
    tables = [main_table(pairing) for pairing in pairings(results)]
    yield "agreement.tex", latex_tables(tables, facts.notice)
    yield "recompute.R", r_script(data)
    yield "rubric.yaml", data.rubric.to_yaml()
    for version, rubric in data.rubric_versions.items():
        yield f"rubric-versions/{version}.yaml", rubric.to_yaml()


def _write_texts(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, text in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
