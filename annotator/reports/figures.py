"""A chart as a Vega-Lite specification for pages, and as static SVG for the report."""

import re
from typing import Any

import altair as alt
import vl_convert

from annotator.reports.sections import AnyChart
from annotator.reports.theme import chart_config

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# Charts hold aggregates or one point per conversation, which may pass Altair's 5,000 rows.
alt.data_transformers.disable_max_rows()


def specification(chart: AnyChart) -> dict[str, Any]:
    """Self-contained: the data is inline and the theme applied."""
    return {**chart.to_dict(validate=False), "config": chart_config()}


def to_svg(chart: AnyChart) -> str:
    drawn = vl_convert.vegalite_to_svg(
        {**specification(chart), "background": "white"}, allowed_base_urls=[]
    )
    # Drawing programs differ over currentColor in a file that stands alone.
    return _NOT_IN_XML.sub("", drawn).replace('="currentColor"', '="#1d2a2c"')
