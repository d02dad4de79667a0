"""`summary.html` and `report.html`: each is one file, with no script and no request to anywhere."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

from annotator import __version__
from annotator.analysis.results import Results
from annotator.reports.figures import Draw, why_missing, with_footer
from annotator.reports.html import TEMPLATES
from annotator.reports.report import report_sections, scope_line
from annotator.views.blocks import Block, Chart, Section, Table
from annotator.views.charts import themed
from annotator.views.summary import DEFAULT_TITLE, INTRODUCTION, Summary, summarise
from annotator.views.verdicts import QUESTION
from annotator.wording import visible


class DrawnReport(NamedTuple):
    """`figures` are by their names in the bundle, and `fault` says why any is missing."""

    summary: str
    page: str
    figures: list[tuple[str, str]]
    fault: str


def drawn_summary(results: Results, draw: Draw) -> str:
    summary = summarise(results)
    drawn = [draw(themed(summary.picture.chart))] if summary.picture else []
    return _page("summary.html", summary, drawn)


def drawn_report(
    results: Results, draw: Draw, meanwhile: Callable[[], None] = lambda: None
) -> DrawnReport:
    """Another process draws each figure while this one goes on, to the rest and `meanwhile`."""
    facts, summary = results.evidence.facts, summarise(results)
    sections: list[Section] = []

    def each_chart() -> Iterator[Chart]:
        # The summary's picture is figure 0, and the appendices count from 1.
        if summary.picture:
            yield summary.picture
        for section in report_sections(results):
            sections.append(section)
            yield from (block for block in section.blocks if isinstance(block, Chart))

    pool = ThreadPoolExecutor(1)
    try:
        drawing = [(block, pool.submit(draw, themed(block.chart))) for block in each_chart()]
        meanwhile()
        charts, figures = [block for block, _ in drawing], [svg.result() for _, svg in drawing]
    finally:
        pool.shutdown(cancel_futures=True)
    named = enumerate(zip(charts, figures, strict=True), start=0 if summary.picture else 1)
    files = [
        (f"figures/{number:02}-{block.name}.svg", with_footer(svg, facts.notice))
        for number, (block, svg) in named
        if svg
    ]
    fault = why_missing(figures)
    page = _page(
        "report.html",
        summary,
        figures,
        title=facts.title or DEFAULT_TITLE,
        notice=facts.notice,
        scope=scope_line(results.evidence),
        fault=fault,
        sections=_labelled(sections),
    )
    return DrawnReport(_page("summary.html", summary, figures), page, files, fault)


def _labelled(sections: Sequence[Section]) -> list[tuple[str, list[tuple[Block, str]]]]:
    numbers = {"Figure": count(1), "Table": count(1)}

    def labelled(blocks: Sequence[Block]) -> Iterator[tuple[Block, str]]:
        for block in blocks:
            kind = "Figure" if isinstance(block, Chart) else "Table"
            numbered = isinstance(block, Chart | Table)
            yield block, f"{kind} {next(numbers[kind])}" if numbered else ""

    return [(section.title, list(labelled(section.blocks))) for section in sections]


def _page(template: str, summary: Summary, figures: Sequence[str], **values: object) -> str:
    """`figures` holds each chart's SVG in the order of the page, or "" if it was not drawn."""
    # As images, the figures can run nothing, and their ids cannot clash with each other's.
    images = (b64encode(svg.encode()).decode() for svg in figures)
    page = TEMPLATES.get_template(template).render(
        {"title": summary.title, "notice": summary.notice, **values},
        summary=summary,
        question=QUESTION,
        introduction=INTRODUCTION,
        version=__version__,
        next_image=lambda: next(images),
    )
    return visible(page)
