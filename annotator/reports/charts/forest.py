"""Estimates with their intervals, a row for each thing estimated."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from annotator.reports import theme
from annotator.reports.numbers import interval
from annotator.reports.sections import AnyChart

_COLUMNS = ["row", "series", "panel", "estimate", "ci_low", "ci_high", "reliable"]


def forest(
    points: pd.DataFrame,
    rows: Sequence[str],
    series: Sequence[str],
    panels: Mapping[str, tuple[float, float]],
) -> AnyChart:
    """`points` has the columns row, series, panel, estimate, ci_low, ci_high and reliable.

    `panels` gives the span that each panel's axis must cover. A series keeps the colour of its
    place in `series` even when others are absent. Unreliable intervals are dashed.
    """
    points = points.loc[points["estimate"].notna(), _COLUMNS]
    present = [name for name in series if name in set(points["series"])]
    limits = points[["estimate", "ci_low", "ci_high"]].itertuples(index=False)
    points = points.assign(value=[interval(*each) for each in limits])
    spans = pd.DataFrame(
        {"panel": name, "edge": edge}
        for name, span in panels.items()
        for edge in (0.0, *span)
        if name in set(points["panel"])
    )
    places = [series.index(name) for name in present]
    colours = [theme.CATEGORIES[place % len(theme.CATEGORIES)] for place in places]
    shapes = [theme.SHAPES[place % len(theme.SHAPES)] for place in places]
    legend = alt.Legend(orient="top", title=None, columns=3) if len(series) > 1 else None
    y_axis = alt.Axis(ticks=False, domain=False, labelPadding=6, grid=True, tickBand="extent")
    marks = alt.Chart().transform_filter("isValid(datum.estimate)")
    marks = marks.encode(
        y=alt.Y("row:N", title=None, scale=alt.Scale(domain=list(rows)), axis=y_axis),
        yOffset=alt.YOffset("series:N", scale=alt.Scale(domain=present)),
        color=alt.Color("series:N", scale=alt.Scale(domain=present, range=colours), legend=legend),
    )
    guides = alt.Chart().transform_filter("isValid(datum.edge)").mark_rule(color=theme.GREY)
    layers = alt.layer(
        guides.encode(
            x=alt.X("edge:Q", title=None, axis=alt.Axis(tickCount=5, format="~g")),
            opacity=alt.value(alt.ExprRef("datum.edge == 0 ? 0.8 : 0")),
        ),
        marks.mark_rule(
            strokeWidth=1.5, strokeDash=alt.ExprRef("datum.reliable ? [1, 0] : [2, 2]")
        ).encode(x="ci_low:Q", x2="ci_high:Q"),
        marks.mark_point(filled=True, size=42, opacity=1).encode(
            x="estimate:Q",
            shape=alt.Shape(
                "series:N", scale=alt.Scale(domain=present, range=shapes), legend=legend
            ),
            tooltip=[
                alt.Tooltip("row:N", title="For"),
                alt.Tooltip("series:N", title="Source"),
                alt.Tooltip("value:N", title="Estimate (95% CI)"),
            ],
        ),
        data=pd.concat([points, spans], ignore_index=True),
    ).properties(
        width=min(400, 510 // max(spans["panel"].nunique(), 1)),
        height=len(rows) * (12 + 8 * len(present)),
    )
    column = alt.Column("panel:N", title=None, sort=list(panels))
    return layers.facet(column=column, spacing=18, resolve={"scale": {"x": "independent"}})
