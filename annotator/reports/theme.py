"""Colours and sizes of every chart. Each colour reads on a light and on a dark ground."""

from collections.abc import Sequence

import altair as alt

TEAL = "#238b97"
ORANGE = "#d9822b"
PURPLE = "#8f6bc4"
RED = "#d0544f"
GREY = "#859193"
# Text and rules take the colour of the text around the chart.
INK = "currentColor"

JUDGE = TEAL
EXPERTS = ORANGE
CATEGORIES = (TEAL, ORANGE, PURPLE, RED, "#5b9e4d", "#4f7fd9", "#c765a8", "#a38b2e", GREY)
SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross")

# Heat maps. Cells are pale or deep whatever the ground, so their labels have fixed colours.
COUNT_RAMP = ("#e3f1f2", "#14565e")
RISK_RAMP = ("#fdf1e2", "#a3312c")
DIVERGING_RAMP = ("#b5651a", "#f4f4f0", "#14565e")
ON_PALE = "#1d2a2c"
ON_DEEP = "#ffffff"

# The widest plotting area that, with its labels, still fits a printed page.
WIDTH = 480
ROW_HEIGHT = 22


def category_scale(names: Sequence[str]) -> alt.Scale:
    """Colours for `names`, in their order."""
    return alt.Scale(domain=list(names), range=list(CATEGORIES))


def shape_scale(names: Sequence[str]) -> alt.Scale:
    """Pair with `category_scale`, so that colour is never the only signal."""
    return alt.Scale(domain=list(names), range=list(SHAPES))


def chart_config() -> dict[str, object]:
    """The Vega-Lite `config` that both the report and the pages apply."""
    label = {"labelColor": INK, "labelFontSize": 11}
    title = {"titleColor": INK, "titleFontSize": 11, "titleFontWeight": 600}
    lines = {"domainColor": GREY, "tickColor": GREY, "gridColor": GREY, "gridOpacity": 0.18}
    return {
        "font": "Helvetica, Arial, Liberation Sans, sans-serif",
        "background": "transparent",
        "view": {"stroke": None},
        "axis": {**label, **title, **lines, "labelLimit": 210},
        "legend": {**label, **title, "labelLimit": 280, "columnPadding": 26},
        "header": {**label, **title, "labelFontWeight": 600},
        "title": {"color": INK, "subtitleColor": INK, "fontSize": 12, "anchor": "start"},
        "mark": {"color": TEAL},
        "text": {"color": INK},
        "range": {"category": list(CATEGORIES), "heatmap": list(COUNT_RAMP)},
    }
