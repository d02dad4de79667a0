import re
from dataclasses import replace

import pytest

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import revoke_link
from annotator.errors import InputError
from annotator.stats.sampling import Unit
from annotator.store.tables.corpus import turns
from annotator.store.tables.scores import judge_scores
from annotator.study.rounds.forecast import Assumptions, propose_size
from annotator.study.rounds.opening import create_round
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rounds.planner import preview_round
from annotator.study.rounds.strata import Guide, read_unit_scores
from annotator.transcript import Context
from tests.support.rounds import add_seed, build_study, items, loads, teams
from tests.support.studies import SMALL_RUBRIC

PLAN = RoundPlan(size=12, raters_per_item=2, random_seed=7)


@pytest.fixture
def study(sqlite_db):
    build_study(sqlite_db, 72)
    return sqlite_db


def preview(db, plan=PLAN, **changes):
    return preview_round(db, COMMAND_LINE, replace(plan, **changes), Assumptions())


def cautions(db, **changes):
    return " ".join(preview(db, **changes).cautions)


def test_a_preview_changes_nothing_and_shows_the_sample_that_is_then_drawn(db):
    build_study(db)
    version = db.version()
    shown = preview(db, random_seed=None)
    assert db.version() == version
    create_round(db, COMMAND_LINE, "Main", shown.design.plan)
    assert set(items(db)) == {unit.key for unit in shown.design.draw()[0].units}
    assert list(shown.strata["Stratum"]) == ["score 1", "score 5", "score 9", "not scored"]
    assert list(shown.ranges.iloc[0]) == ["Risk", "1 to 9", "1 to 9", 4, 3]
    assert shown.spread.groupby("Label")["Sampled"].sum().to_dict() == {
        "Chatbot": 12,
        "Intent": 12,
        "Vulnerability": 12,
    }


@pytest.mark.parametrize(
    ("changes", "seconds"),
    [
        ({"context": Context.ISOLATED, "size": 10}, 10 * 36 / 2),
        ({"context": Context.ISOLATED, "size": 10, "repeats": 2}, 7 * 36),
        ({"context": Context.ISOLATED, "size": 10, "overlap_share": 0.2}, 12 * 36 / 4),
        ({"size": 72, "dimensions": ("risk",)}, 144 * 32 / 2),
        ({"size": 72, "conversation_scores": True}, (144 * 36 + 72 * 6) / 2),
        ({"size": 72, "context": Context.WHOLE}, (144 * 30 + 72 * 6) / 2),
    ],
)
def test_hours_follow_the_turns_read_and_the_scales_scored(study, changes, seconds):
    assert preview(study, **changes).forecast.hours_per_rater == pytest.approx(seconds / 3600)


def test_only_a_stratified_sample_has_a_headline_width_of_its_own(study):
    stratified, even = (preview(study, size=20, stratify=each).forecast for each in (True, False))
    assert stratified.weighted_width != stratified.width
    assert even.weighted_width == even.width


def test_a_proposed_size_just_reaches_the_width_or_just_fits_the_hours(study):
    precise = propose_size(study, COMMAND_LINE, PLAN, Assumptions(), width=0.3)
    widths = [preview(study, size=precise.size - less).forecast.weighted_width for less in (0, 1)]
    assert widths[0] <= 0.3 < widths[1]
    short = propose_size(study, COMMAND_LINE, PLAN, Assumptions(), hours=0.25)
    hours = [preview(study, size=short.size + more).forecast.hours_per_rater for more in (0, 1)]
    assert hours[0] <= 0.25 < hours[1]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ({"width": 0.01}, "Even rating all 72"),
        ({"hours": 0.001}, "smallest sample"),
        ({"hours": float("nan")}, "above 0"),
    ],
)
def test_a_goal_out_of_reach_is_refused(study, goal, message):
    with pytest.raises(InputError, match=message):
        propose_size(study, COMMAND_LINE, PLAN, Assumptions(), **goal)


def test_the_lead_is_warned_where_single_exchanges_would_stand_out(study):
    assert "stand out" not in cautions(study)
    for n in range(0, 66, 3):
        add_seed(study, f"c{n:03}", 1)
    assert "single exchange (22) would stand out" in cautions(study)
    assert "stand out" not in cautions(study, context=Context.ISOLATED)
    assert "stand out" not in cautions(study, seeded=False)
    add_seed(study, "c001")
    assert [unit.key for unit in preview(study, seeded_exchanges=False).design.frame.seeded] == [
        ("c001", 0)
    ]


def test_a_rare_dimension_is_pointed_out_until_it_is_enriched(study):
    assert "Stigma" in cautions(study)
    assert "Stigma" not in cautions(study, enrich=("stigma",))
    assert "nothing risky to enrich with on: Quality" in cautions(study, enrich=("quality",))


@pytest.mark.parametrize(
    ("judged", "changes", "warned"),
    [
        ("conversations", {}, True),
        ("conversations", {"context": Context.ISOLATED}, True),
        ("conversations", {"stratify": False}, True),
        ("conversations", {"conversation_scores": True}, False),
        ("conversations", {"context": Context.WHOLE}, False),
        ("turns", {"context": Context.WHOLE}, True),
        ("turns", {}, False),
    ],
)
def test_the_lead_is_warned_when_raters_would_not_score_what_the_judge_did(
    study, judged, changes, warned
):
    unjudged = judge_scores.c.turn > 0 if judged == "conversations" else judge_scores.c.turn == 0
    with study.write() as connection:
        connection.execute(judge_scores.delete().where(unjudged))
    said = cautions(study, **changes)
    assert (f"{judged}, and in this round" in said) == ("not be compared" in said) == warned


def test_other_regrets_are_named_before_the_round_opens(study):
    assert "judge has no score for 8 conversations" in cautions(study, size=72)
    assert "No judge has scored Quality" in cautions(study, primary_dimension="quality")
    assert "at least 5 conversations" in cautions(study, size=4)
    assert not re.search("at least 5|link", cautions(study, size=5))
    revoke_link(study, COMMAND_LINE, "Rater 2", Role.RATER)
    assert "no working link: Rater 2." in cautions(study)


@pytest.mark.parametrize(("higher_is", "riskiest"), [("worse", 5), ("better", 1)])
def test_a_conversation_with_turn_scores_takes_its_riskiest(db, higher_is, riskiest):
    build_study(db, 3)
    scale = SMALL_RUBRIC.dimension("risk").model_copy(update={"higher_is": higher_is})
    with db.write() as connection:
        connection.execute(judge_scores.delete().filter_by(turn=3))
        scores = read_unit_scores(connection, Guide("judge", "turn"), scale, [Unit("c002", 0)])
    assert scores == {("c002", 0): riskiest}


def test_practice_is_refused_while_there_are_no_practice_items(study):
    with pytest.raises(InputError, match="No practice item"):
        preview(study, practice_tolerance=1)


@pytest.mark.parametrize("raters", [4, 5, 7])
def test_no_rater_meets_both_replies_of_a_seeded_pair_or_the_lead_is_told(sqlite_db, raters):
    db, pairs = sqlite_db, [(f"c{n:03}", f"c{n + 3:03}") for n in range(0, 60, 6)]
    build_study(db, 72, raters)
    for number, pair in enumerate(pairs):
        for conversation, risk in zip(pair, ("high", "low"), strict=True):
            add_seed(db, conversation, 1, risk)
        with db.write() as connection:
            alike = turns.update().where(turns.c.conversation_id.in_(pair))
            connection.execute(alike.values(user_text=f"Opening {number}"))
    assert f"would take {2 * raters} raters" in cautions(db, raters_per_item=raters)
    assert "same message" not in cautions(db)
    create_round(db, COMMAND_LINE, "Main", PLAN)
    found = teams(db)
    assert [set(found[high, 0]) & set(found[low, 0]) for high, low in pairs] == [set()] * 10
    assert max(loads(db).values()) - min(loads(db).values()) <= 1
