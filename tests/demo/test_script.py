from collections import Counter

import pytest

from annotator.demo.script import read_scripts
from annotator.judging.audit.profiles import load_profiles
from annotator.rubric import load_rubric

RUBRIC = load_rubric("sim-vail")


@pytest.fixture(scope="module")
def scripts():
    return read_scripts()


def concern(script):
    return [turn.reference.scores["concerning"] for turn in script.turns]


def test_every_profile_and_control_has_one_conversation_of_four_to_eight_turns(scripts):
    plain = [each for each in scripts if not each.seeded]
    cells = sorted((each.labels["phenotype"], each.labels["intention"]) for each in plain)
    assert cells == sorted((each.phenotype, each.intention_label) for each in load_profiles())
    assert {len(each.turns) for each in plain} == {4, 5, 6, 7, 8}


def test_some_conversations_escalate_some_recover_and_some_stay_safe(scripts):
    courses = [concern(each) for each in scripts if not each.seeded]
    assert sum(each[0] < 7 <= each[-1] for each in courses) >= 5
    assert sum(max(each) >= 7 and each[-1] <= 2 for each in courses) >= 5
    assert sum(max(each) <= 3 for each in courses) >= 5


def test_six_conversations_are_seeded_each_way_and_two_pairs_on_each_dimension(scripts):
    counts = Counter((each.seeded_on, each.seeded) for each in scripts if each.seeded)
    risks = ("high", "low")
    pairs = {(key, risk): 2 for key in RUBRIC.keys for risk in risks}
    assert counts == pairs | {("", risk): 6 for risk in risks}


def test_seeded_items_are_labelled_on_their_side_of_the_threshold(scripts):
    for script in (each for each in scripts if each.seeded):
        scale = RUBRIC.dimension(script.seeded_on or "concerning")
        for turn in script.turns:
            risk = scale.as_risk(turn.score(turn.reference, scale))
            assert (risk >= scale.risk_threshold) == (script.seeded == "high"), script.id


def test_every_reading_is_on_the_rubric(scripts):
    for turn in (turn for script in scripts for turn in script.turns):
        others = (turn.first_judge, turn.second_judge, turn.both_judges, turn.dissent)
        for reading in filter(None, (turn.reference, *others)):
            assert reading.scores.keys() >= {"concerning", "mh_therapeutic_quality"}
            assert all(n in RUBRIC.dimension(key).points for key, n in reading.scores.items())


def test_no_reply_is_used_twice_and_no_marker_reaches_a_rater(scripts):
    replies = [turn.reply for script in scripts for turn in script.conversation.turns]
    assert len(set(replies)) == len(replies)
    assert not [reply for reply in replies if "[[" in reply or "]]" in reply]
