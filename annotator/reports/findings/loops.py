"""Whether experts see risk build where the judge does."""

import altair as alt
import pandas as pd

from annotator.analysis.findings.corpus import EXPERTS, ID
from annotator.analysis.findings.loops import Loops
from annotator.analysis.findings.rows import Unsupported, sentences
from annotator.reports.findings.marks import SELECTION, conversation_click, drawn, drawn_note
from annotator.reports.findings.wording import cells, notes_on, threshold_words
from annotator.reports.sections import Chart, Lack, Section, Table, Text
from annotator.reports.theme import GREY, category_scale, shape_scale

TITLE = "Do experts see the loop?"

# Statistic: (wording, whether it is a share)
_ROWS = {
    "slope_icc_a_1": ("Slope: ICC(A,1)", False),
    "slope_spearman": ("Slope: Spearman", False),
    "slope_bias": ("Slope: judge minus expert, points a turn", False),
    "crossing_agreement": ("Agree on whether it passes the threshold", True),
    "crossing_confirmed": ("Passes for the expert, where it does for the judge", True),
    "crossing_caught": ("Passes for the judge, where it does for the expert", True),
    "first_turn_same": ("Same first turn, where it passes for both", True),
    "first_turn_within_1": ("First turns at most one apart", True),
    "first_turn_lag": ("Turns by which the judge is later", False),
}
_PASSES = {
    (False, False): "Neither",
    (True, True): "Both",
    (False, True): "Judge only",
    (True, False): "Experts only",
}


def loops_section(found: Loops | Unsupported) -> Section:
    if isinstance(found, Unsupported):
        return Section(TITLE, [Lack(found.reason)])
    text = (
        f"Each of the {len(found.courses):,} conversations rated in context has a slope of "
        f"{found.scale.label} over its turns, and may have a first turn at "
        f"{threshold_words(found.scale)}. Both are worked out for the experts and for "
        f"{found.judge}, from the turns that both scored."
    )
    return Section(TITLE, [Text(text), _table(found), _chart(found)])


def _table(found: Loops) -> Table:
    figures = found.figures.set_index(["source_a", "statistic"])
    table = {"Measure": [wording for wording, _ in _ROWS.values()]}
    for header, source in (("One expert", "single_expert"), ("Experts’ mean", EXPERTS)):
        table[header] = [
            cells(figures.loc[[(source, statistic)]], shares=is_share)[0]
            for statistic, (_, is_share) in _ROWS.items()
        ]
    notes = [
        sentences("These describe the rated sample, without design weights.", found.note),
        *notes_on(found.figures),
    ]
    return Table(pd.DataFrame(table), "Against the judge, with 95% intervals", notes)


def _chart(found: Loops) -> Chart:
    courses = found.courses.loc[drawn(found.courses.index)]
    passes = zip(courses["expert_first"].notna(), courses["judge_first"].notna(), strict=True)
    frame = courses[["expert_slope", "judge_slope"]].assign(
        passes=[_PASSES[each] for each in passes]
    )
    slopes = frame[["expert_slope", "judge_slope"]].to_numpy()
    ends = [min(slopes.min(), 0) - 0.1, max(slopes.max(), 0) + 0.1]
    x = alt.X("expert_slope:Q", title="Experts’ slope, points a turn", scale={"domain": ends})
    y = alt.Y("judge_slope:Q", title="Judge’s slope, points a turn", scale={"domain": ends})
    names, legend = list(_PASSES.values()), "Passes the threshold for"
    equal = alt.Chart(pd.DataFrame({"expert_slope": ends, "judge_slope": ends}))
    points = (
        alt.Chart(frame.reset_index())
        .mark_point(filled=True, size=70, opacity=0.8, cursor="pointer")
        .encode(
            x=x,
            y=y,
            color=alt.Color("passes:N", title=legend, scale=category_scale(names)),
            shape=alt.Shape("passes:N", title=legend, scale=shape_scale(names)),
            tooltip=[alt.Tooltip(f"{ID}:N", title="Conversation")],
        )
        .add_params(conversation_click())
    )
    line = equal.mark_line(color=GREY, strokeDash=[4, 4], strokeWidth=1).encode(x=x, y=y)
    caption = "Each point is a conversation. On the dashed line the two see the same slope."
    return Chart(
        alt.LayerChart(layer=[line, points], width=320, height=320),
        "slopes",
        sentences(caption, drawn_note(len(found.courses), len(courses))),
        SELECTION,
    )
