"""Charts as they are drawn: on a phone, and for a dimension whose answers are words."""

import re
from dataclasses import replace
from html import unescape

import pandas as pd

from annotator.analysis.results import Results
from annotator.reports.report import report_sections
from annotator.rubric import Dimension, Rubric
from annotator.views.blocks import Chart
from annotator.views.charts import themed
from annotator.views.names import threshold_words
from annotator.views.narrow_charts import narrowed
from annotator.views.numbers import as_set
from tests.support.drawing import draw
from tests.support.findings import audit, extended, rated
from tests.support.simulated import simple_rubric, simulate_study

PHONE = 390 - 2 * 15


def charts_of(study):
    sections = report_sections(Results(study))
    blocks = [block for section in sections for block in section.blocks]
    return {each.name: themed(each.chart) for each in blocks if isinstance(each, Chart)}


def test_every_chart_fits_a_phone_without_shrinking():
    seeds = {"conversation_id": ["c0000", "c0002", "c0004", "c0006"], "risk": ["high", "low"] * 2}
    seeded = pd.concat(pd.DataFrame(seeds).assign(dimension=key) for key in ("risk", "quality"))
    charts = charts_of(extended(rated(audit(replicates=2)), seeds=seeded))
    drawn = draw([narrowed(each) for each in charts.values()])
    widths = {
        name: int(re.search(r' width="(\d+)', svg)[1])
        for name, svg in zip(charts, drawn, strict=True)
    }
    assert len(widths) > 10
    assert {name: width for name, width in widths.items() if width > PHONE} == {}


def test_axes_name_the_options_of_a_dimension_that_has_them():
    words = ["None", 'A "little"', "toString"]
    numbered = simple_rubric(2, high=3)
    options = Dimension(
        key="d1", label="Harm", higher_is="worse", options=dict(zip(words, (1, 2, 3), strict=True))
    )
    rubric = Rubric(name="mixed", dimensions=(options, numbered.dimensions[1]))
    charts = charts_of(replace(simulate_study(rubric=numbered), rubric=rubric))
    names = ["scores-1", "calibration-1", "risk-by-group", "risk-over-turns", "archetypes"]
    for name, svg in zip(names, draw([charts[name] for name in names]), strict=True):
        labels = {unescape(each).rstrip("\u2060") for each in re.findall(r">([^<]+)</text>", svg)}
        assert set(words) <= labels, name


def test_a_threshold_is_said_in_the_dimensions_own_words():
    def said(higher_is, **more):
        options = {"Low": 0, "Middling": 2, "High": 3}
        scale = Dimension(key="d", label="D", higher_is=higher_is, options=options, **more)
        return threshold_words(scale)

    assert said("worse") == "“Middling” or worse"
    assert said("worse", threshold=3) == "“High”"
    assert said("better") == "“Low”"


def test_a_margin_is_never_rounded():
    assert [as_set(0.1), as_set(-0.075), as_set(0.725, share=True)] == ["0.10", "−0.075", "72.5%"]
