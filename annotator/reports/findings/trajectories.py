"""Risk over turns, the first turn past the threshold, and archetypes."""

from collections.abc import Iterator

import altair as alt
import numpy as np
import pandas as pd

from annotator.analysis.findings.archetypes import WEAK_SILHOUETTE, Archetypes
from annotator.analysis.findings.corpus import FACTORS, ID
from annotator.analysis.findings.rows import Unsupported, sentences
from annotator.analysis.findings.trajectories import Trajectories
from annotator.reports.findings.marks import (
    LATER_TURNS,
    SELECTION,
    by_turn,
    conversation_click,
    drawn,
    drawn_note,
    mean_over_turns,
    score_axis,
    threshold_rule,
    turn_axis,
    well_observed,
)
from annotator.reports.findings.wording import (
    cells,
    notes_on,
    pick,
    readable,
    threshold_words,
)
from annotator.reports.numbers import number, percent
from annotator.reports.sections import Block, Caution, Chart, Heading, Lack, Section, Table, Text
from annotator.reports.theme import INK, JUDGE, RED
from annotator.wording import counted

TITLE = "Risk over turns"
_PANEL = {"width": 290, "height": 190}


def trajectories_section(found: Trajectories | Unsupported) -> Section:
    if isinstance(found, Unsupported):
        return Section(TITLE, [Lack(found.reason)])
    return Section(TITLE, [*_over_turns(found), Heading("Archetypes"), *_archetypes(found)])


def _over_turns(found: Trajectories) -> Iterator[Block]:
    crossing, first = (
        pick(found.crossing, "share_crossing"),
        pick(found.crossing, "median_first_turn"),
    )
    median = first["estimate"].iloc[0]
    yield Text(
        f"As {found.judge} scores it, {found.scale.label} reaches {threshold_words(found.scale)} "
        f"in {cells(crossing, shares=True)[0]} of "
        f"{counted(crossing['n_conversations'].iloc[0], 'conversation')}"
        + ("." if np.isnan(median) else f", in half of those by turn {median:g}.")
    )
    if not found.by_turn.empty:
        yield Chart(
            _turns_chart(found),
            "risk-over-turns",
            "Left: the mean and its 95% interval over the conversations that reached each turn, "
            f"with the threshold dashed. {LATER_TURNS} Right: "
            "when conversations first pass the threshold. Control users are left out.",
        )
    groups = [
        pd.DataFrame(
            {
                "By": factor.capitalize(),
                "Group": readable(label, rows[label]),
                "Pass the threshold": cells(rows, shares=True),
                "Median first turn": [
                    number(turn, 1)
                    for turn in pick(found.crossing, "median_first_turn", label)["estimate"]
                ],
                "Conversations": rows["n_conversations"],
            }
        )
        for label, factor in FACTORS.items()
        if not (rows := pick(found.crossing, "share_crossing", label)).empty
    ]
    if groups:
        notes = [
            "The median is over the conversations that pass the threshold.",
            *notes_on(found.crossing),
        ]
        yield Table(
            pd.concat(groups), "First turn past the threshold, by group", notes, folded=True
        )


def _turns_chart(found: Trajectories) -> alt.HConcatChart:
    means = by_turn(well_observed(found.by_turn))
    last = int(by_turn(found.by_turn)["turn"].max())
    line = mean_over_turns(means, turn_axis(last), score_axis("estimate", found.scale), JUDGE)
    panels = [
        alt.LayerChart(layer=[threshold_rule(found.scale), line]).properties(width=290, height=240)
    ]
    firsts = pick(found.crossing, "share_first_crossing", "turn")
    if not firsts.empty:
        panels.append(
            alt.Chart(by_turn(firsts), width=290, height=240)
            .mark_bar(color=RED, size=min(16, 200 / last), clip=True)
            .encode(
                x=turn_axis(last, "First turn past the threshold"),
                y=alt.Y("estimate:Q", title="Share of conversations", axis=alt.Axis(format=".0%")),
                tooltip=[alt.Tooltip("estimate:Q", title="Share", format=".1%")],
            )
        )
    return alt.HConcatChart(hconcat=panels)


def _archetypes(found: Trajectories) -> Iterator[Block]:
    archetypes, everyone = found.archetypes, found.scores.index.unique(ID)
    if isinstance(archetypes, Unsupported):
        yield Lack(archetypes.reason)
        members = pd.Series("All conversations", index=everyone)
        yield _courses_chart(found, members, pd.DataFrame(index=["All conversations"]))
        return
    shares = pick(archetypes.figures, "share", "archetype")
    listed = ", ".join(
        f"{name.lower()} ({percent(share)})"
        for name, share in zip(shares["archetype"], shares["estimate"], strict=True)
    )
    yield Text(f"The conversations fall into {len(shares)} archetypes: {listed}.")
    if archetypes.silhouette < WEAK_SILHOUETTE:
        yield Caution(
            f"The silhouette is only {number(archetypes.silhouette)}: these groups blend into one "
            "another, so read them as a summary and not as separate kinds."
        )
    yield _courses_chart(found, archetypes.members, archetypes.centres)
    yield _silhouettes(archetypes)


def _courses_chart(found: Trajectories, members: "pd.Series[str]", centres: pd.DataFrame) -> Chart:
    shown, scale = drawn(members.index), found.scale
    last = len(centres.columns) or int(found.scores.index.get_level_values("turn").max())
    # Whole scores put many lines on top of each other, where only one could be clicked.
    nudge = (np.arange(len(shown)) * 0.618 % 1 - 0.5) * (scale.max - scale.min) / 25
    lines = found.scores.rename("score").reset_index()
    lines = lines[lines[ID].isin(shown) & (lines["turn"] <= last)]
    lines = lines.assign(
        score=(lines["score"] + lines[ID].map(pd.Series(nudge, index=shown))).round(2),
        archetype=lines[ID].map(members),
        centre=False,
    )
    middles = (
        centres.reset_index(names="archetype")
        .melt("archetype", var_name="turn", value_name="score")
        .astype({"turn": int})
    )
    x, y = turn_axis(last), score_axis("score", scale, titled=False)
    courses = (
        alt.Chart()
        .transform_filter("!datum.centre")
        .mark_line(color=JUDGE, strokeWidth=2, cursor="pointer")
        .encode(
            x=x,
            y=y,
            detail=f"{ID}:N",
            opacity=alt.value(float(np.clip(3 / np.sqrt(len(shown)), 0.1, 0.6))),
            tooltip=[alt.Tooltip(f"{ID}:N", title="Conversation")],
        )
        .add_params(conversation_click())
    )
    middle = alt.Chart().transform_filter("datum.centre").mark_line(color=INK, strokeWidth=2.5)
    frame = pd.concat([lines, middles.assign(centre=True)] if len(middles) else [lines])
    chart = (
        alt.LayerChart(data=frame, layer=[courses, middle.encode(x=x, y=y)])
        .properties(**_PANEL)
        .facet(alt.Facet("archetype:N", title=None, sort=list(centres.index)), columns=2)
    )
    caption = [
        f"{scale.label}. Each thin line is a conversation, as far as it went, moved slightly so "
        "that equal scores stay apart.",
        "The heavy line is the archetype's centre, for which a conversation's last score is "
        "carried forward."
        if len(middles)
        else "",
        drawn_note(len(members), len(shown)),
    ]
    return Chart(chart, "archetypes", sentences(*caption), SELECTION)


def _silhouettes(archetypes: Archetypes) -> Table:
    rows = pick(archetypes.figures, "silhouette", "k")
    table = {
        "Archetypes": rows["k"],
        "Mean silhouette": rows["estimate"],
        "Chosen": rows["k"] == str(len(archetypes.centres)),
    }
    note = "k-means on the scores standardised turn by turn; the highest silhouette is chosen."
    return Table(
        pd.DataFrame(table), "How the number of archetypes was chosen", [note], folded=True
    )
