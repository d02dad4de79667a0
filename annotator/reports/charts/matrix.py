"""The AUC of every scored dimension on the items seeded for every dimension."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from annotator.reports import theme
from annotator.reports.sections import AnyChart


def auc_matrix(cells: pd.DataFrame, seeded: Sequence[str], scored: Sequence[str]) -> AnyChart:
    """`cells` has the columns seeded, scored and estimate."""
    grid = alt.Chart(cells[["seeded", "scored", "estimate"]].dropna()).encode(
        x=alt.X(
            "scored:N",
            title="Dimension scored",
            scale=alt.Scale(domain=list(scored)),
            axis=alt.Axis(labelAngle=-40, ticks=False, domain=False, labelPadding=6),
        ),
        y=alt.Y(
            "seeded:N",
            title="Seeded for",
            scale=alt.Scale(domain=list(seeded)),
            axis=alt.Axis(ticks=False, domain=False, labelPadding=6),
        ),
    )
    ramp = alt.Scale(domain=[0, 0.5, 1], range=list(theme.DIVERGING_RAMP), interpolate="lab")
    ink = f"datum.estimate > 0.8 || datum.estimate < 0.1 ? '{theme.ON_DEEP}' : '{theme.ON_PALE}'"
    return alt.layer(
        grid.mark_rect().encode(
            color=alt.Color(
                "estimate:Q", scale=ramp, legend=alt.Legend(title="AUC", gradientLength=110)
            )
        ),
        grid.transform_filter("datum.seeded == datum.scored").mark_rect(
            fill=None, stroke=theme.ORANGE, strokeWidth=2
        ),
        grid.mark_text(fontSize=10, color=alt.ExprRef(ink)).encode(
            text=alt.Text("estimate:Q", format=".2f")
        ),
    ).properties(width=alt.Step(33), height=alt.Step(24))
