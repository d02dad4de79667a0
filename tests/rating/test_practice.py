import pytest

from annotator.errors import ConflictError, InputError
from annotator.rating.practice import commit_practice
from annotator.rating.raters import give_consent
from annotator.rating.work import read_work
from tests.support.queues import numbered, set_desk, set_practice


@pytest.fixture
def desk(db):
    desk = set_desk(db, numbered(1), practice=True, practice_tolerance=1)
    set_practice(db, {"risk": 8, "quality": 2, "other": 1}, {"other": 1}, {"risk": 2})
    give_consent(db, desk.actor)
    return desk


def queue(desk):
    return read_work(desk.db, desk.actor).queue


def commit(desk, at=None, **scores):
    at = at or queue(desk)
    due = at.practice
    return commit_practice(desk.db, desk.actor, at.round, due.attempt, due.item.token, scores)


def test_the_reference_comes_only_after_the_raters_own_scores(desk):
    before = queue(desk)
    assert (before.assignments, before.practice.count) == ((), 2)
    assert "Reason" not in repr(before)
    feedback = commit(desk, risk=6, quality=2)
    assert {key: each.score for key, each in feedback.references.items()} == {
        "risk": 8,
        "quality": 2,
    }
    assert commit(desk, before, risk=8, quality=2).scores == {"risk": 6, "quality": 2}


def test_a_pass_opens_the_round_for_good_and_adds_no_rating(desk):
    commit(desk, risk=6, quality=3)
    assert commit(desk, risk=2).outcome == "passed"
    set_practice(desk.db, {"risk": 5})
    assert (queue(desk).practice, len(queue(desk).assignments), desk.scores()) == (None, 1, {})


@pytest.mark.parametrize("quality", [4, None])
def test_one_scale_beyond_the_tolerance_means_another_attempt(desk, quality):
    first = queue(desk)
    commit(desk, risk=8, quality=quality)
    last = queue(desk)
    for _resend in range(2):
        feedback = commit(desk, last, risk=2)
        assert (feedback.outcome, feedback.missed) == ("failed", ("quality",))
    again = queue(desk)
    assert (again.practice.attempt, again.practice.number, again.assignments) == (2, 1, ())
    commit(desk, risk=8, quality=2)
    with pytest.raises(ConflictError):
        commit(desk, first, risk=8, quality=2)


@pytest.mark.parametrize("scores", [{}, {"risk": 8}, {"risk": 11, "quality": 1}])
def test_incomplete_scores_do_not_buy_the_reference(desk, scores):
    with pytest.raises(InputError):
        commit(desk, **scores)


def test_without_a_tolerance_any_scores_pass(db):
    desk = set_desk(db, numbered(1), practice=True)
    set_practice(db, {"risk": 10})
    give_consent(db, desk.actor)
    assert commit(desk, risk=1).outcome == "passed"
