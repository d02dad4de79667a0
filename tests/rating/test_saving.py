from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.accounts.actors import COMMAND_LINE
from annotator.errors import NotAllowedError, NotFoundError
from annotator.rating import saving
from annotator.rating.changes import Change
from annotator.rating.saving import save_changes, settle_held
from annotator.store.blind import history
from annotator.store.clock import now
from annotator.store.opening import open_database
from annotator.store.tables.ratings import changes, ratings
from annotator.study.rounds.opening import create_round, set_round_status
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rounds.records import RoundStatus
from tests.support.queues import numbered, set_desk
from tests.support.rounds import build_study, work

_IDS = count()


def change(desk, value, dimension="risk", place=0, turn=1, **more):
    dimension = dimension if more.get("field", "score") == "score" else ""
    fields = {"token": desk.tokens[place], "turn": turn, "dimension": dimension, "value": value}
    return Change(**{"id": f"id{next(_IDS)}", **fields, **more})


def save(desk, *sent, **options):
    outcomes = save_changes(desk.db, desk.actor, sent, **options).outcomes
    return [outcomes[each.id] for each in sent]


def whole_item(desk, **where):
    return [change(desk, 2, key, **where) for key in desk.rubric.keys]


@pytest.fixture
def desk(db):
    return set_desk(db, numbered(2, 1))


def test_a_changed_score_keeps_who_gave_what_and_when(desk):
    before = now()
    save(desk, change(desk, 3))
    save(desk, change(desk, 8))
    assert desk.scores() == {(0, 1): [8]}
    log = desk.rows(changes)
    assert [(row.rater_id, row.value) for row in log] == [(desk.actor.id, 3), (desk.actor.id, 8)]
    assert before <= log[0].received_at <= log[1].received_at <= now()


def test_sending_a_change_again_does_nothing(desk):
    first, time = change(desk, 3), change(desk, 4.5, field="seconds")
    save(desk, first, time, time)
    save(desk, change(desk, 8), change(desk, 2, field="seconds"))
    assert save(desk, first, time) == ["applied", "applied"]
    assert desk.scores() == {(0, 1): [8]}
    assert desk.responses()[0, 1].active_seconds == 6.5


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(order=st.permutations(range(1, 7)), cut=st.integers(0, 6))
def test_the_newest_change_stands_in_whatever_order_they_arrive(sqlite_db, order, cut):
    desk = set_desk(sqlite_db, numbered(1))
    sent = [change(desk, score, at=1000 + score) for score in order]
    save(desk, *sent[:cut])
    save(desk, *sent[cut:])
    assert desk.scores() == {(0, 1): [6]}


def test_a_stale_change_is_logged_and_called_stale(desk):
    save(desk, change(desk, 8, at=2000))
    assert save(desk, change(desk, 3, at=1000), change(desk, 5, "quality", at=1000)) == [
        "stale",
        "applied",
    ]
    assert [row.outcome for row in desk.rows(changes)] == ["applied", "stale", "applied"]


def test_a_stamp_from_the_future_does_not_outrank_later_work(desk):
    save(desk, change(desk, 3, at=10**30))
    assert save(desk, change(desk, 8)) == ["applied"]


def test_later_work_wins_after_the_servers_clock_is_set_back(desk, monkeypatch):
    save(desk, change(desk, 3))
    monkeypatch.setattr(history, "now", lambda: now().replace(year=2001, day=1))
    clock = save_changes(desk.db, desk.actor, []).clock
    assert save(desk, change(desk, 8, at=clock)) == ["applied"]


def test_an_assignment_is_done_only_while_every_scale_of_every_turn_has_an_answer(desk):
    save(desk, *whole_item(desk), *whole_item(desk, turn=2)[:2])
    assert desk.statuses() == ["pending", "pending"]
    save(desk, change(desk, None, "stigma", turn=2, entry="cannot_assess"))
    assert desk.statuses() == ["done", "pending"]
    assert desk.assignments()[0].finished_at is not None
    assert desk.scores()[0, 2] == [2, 2, None]
    save(desk, change(desk, None))
    assert (desk.statuses()[0], desk.assignments()[0].finished_at) == ("pending", None)
    assert desk.scores()[0, 1] == [2, 2]


def test_conversation_scores_are_needed_when_the_round_asks_for_them(db):
    desk = set_desk(db, numbered(1), conversation_scores=True)
    save(desk, *whole_item(desk))
    assert desk.statuses() == ["pending"]
    save(desk, *whole_item(desk, turn=0))
    assert desk.statuses() == ["done"]


def test_an_isolated_exchange_is_stored_under_its_real_turn(db):
    desk = set_desk(db, numbered(4), context="isolated", turn=3)
    save(desk, *whole_item(desk))
    assert (desk.scores(), desk.statuses()) == ({(0, 3): [2, 2, 2]}, ["done"])


def test_a_repeat_is_stored_beside_the_first_answer(db):
    desk = set_desk(db, numbered(1), repeat=0)
    save(desk, change(desk, 3), change(desk, 5, place=1))
    assert [(row.kind, row.score) for row in desk.rows(ratings)] == [("main", 3), ("repeat", 5)]


@pytest.mark.parametrize(
    "wrong",
    [
        {"value": 11},
        {"value": 0},
        {"value": 2.5},
        {"value": True},
        {"value": "3"},
        {"value": 3, "dimension": "unknown"},
        {"value": 3, "turn": 3},
        {"value": 3, "turn": 0},
        {"value": 3, "token": "unknown"},
        {"value": 1, "entry": "absent_key"},
        {"value": 2, "dimension": "stigma", "entry": "absent_key"},
        {"value": 3, "entry": "cannot_assess"},
        {"value": -1, "field": "seconds"},
        {"value": "x" * 10_001, "field": "note"},
        {"value": None, "field": "note"},
        {"value": "yes", "field": "flagged"},
    ],
    ids=lambda wrong: str(wrong)[:50],
)
def test_a_change_that_cannot_be_stored_holds_up_no_other(sqlite_db, wrong):
    desk = set_desk(sqlite_db, numbered(2))
    assert save(desk, change(desk, **wrong), change(desk, 7, "quality")) == ["refused", "applied"]
    assert desk.scores() == {(0, 1): [7]}


def test_a_dimension_outside_the_rounds_subset_is_refused(sqlite_db):
    desk = set_desk(sqlite_db, numbered(1), dimensions=["quality"])
    assert save(desk, change(desk, 3), change(desk, 4, "quality")) == ["refused", "applied"]
    assert desk.statuses() == ["done"]


def test_nobody_saves_into_anothers_assignment(desk, lead):
    other = set_desk(desk.db, numbered(1))
    assert save(other, change(desk, 3)) == ["refused"]
    for actor in (lead, COMMAND_LINE):
        for link_works in (True, False):
            with pytest.raises(NotAllowedError):
                save_changes(desk.db, actor, [change(desk, 3)], link_works=link_works)
    assert desk.rows(changes) == []


def test_remarks_are_stored_even_with_half_an_emoji(desk):
    remarks = {"note": "a\0b \ud83d", "quotation": "Reply", "flagged": True, "recognised": True}
    save(desk, *(change(desk, value, field=field) for field, value in remarks.items()))
    row = desk.responses()[0, 1]
    assert (row.note, row.quotation, row.flagged, row.recognised) == ("a�b ?", "Reply", True, True)


def test_a_failed_save_leaves_nothing_behind(desk, monkeypatch):
    monkeypatch.setattr(saving.history, "log_changes", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        save(desk, *whole_item(desk, place=1))
    assert (desk.scores(), desk.statuses()) == ({}, ["pending", "pending"])


def test_a_skip_keeps_its_reason_and_earlier_scores_and_can_be_undone(desk):
    save(desk, *whole_item(desk), change(desk, "Not English", field="skipped", turn=2))
    first = desk.assignments()[0]
    assert (first.status, first.skip_reason) == ("skipped", "Not English")
    assert desk.scores() == {(0, 1): [2, 2, 2]}
    save(desk, change(desk, None, field="skipped"))
    assert desk.statuses()[0] == "pending"


def test_what_was_too_distressing_does_not_return_as_a_repeat(db):
    desk = set_desk(db, numbered(1, 1), repeat=0)
    save(desk, change(desk, "", field="declined"))
    assert desk.statuses() == ["declined", "pending", "withdrawn"]


def test_a_skipped_item_goes_to_another_rater(db):
    raters = {each.person.id: each.person for each in build_study(db, count=6, raters=2)}
    create_round(db, COMMAND_LINE, "First", RoundPlan(size=1, raters_per_item=1))
    [row] = work(db)
    skip = Change(id="1", token=row.token, turn=1, field="skipped", value="Unclear")
    save_changes(db, raters[row.rater_id], [skip])
    assert sorted((each.status, each.rater_id == row.rater_id) for each in work(db)) == [
        ("pending", False),
        ("skipped", True),
    ]


def test_scores_from_a_closed_round_count_only_once_a_lead_accepts_them(desk, lead):
    set_round_status(desk.db, lead, desk.round, RoundStatus.CLOSED)
    assert save(desk, *whole_item(desk, place=1)) == ["held"] * 3
    assert desk.scores() == {}
    with pytest.raises(NotAllowedError):
        settle_held(desk.db, desk.actor, desk.actor.id, accept=True)
    assert settle_held(desk.db, lead, desk.actor.id, accept=True) == 3
    assert (desk.scores(), desk.statuses()[1]) == ({(1, 1): [2, 2, 2]}, "done")
    with pytest.raises(NotFoundError):
        settle_held(desk.db, lead, desk.actor.id, accept=True)


def test_accepted_scores_give_way_to_newer_ones_and_discarded_ones_stay_in_the_log(desk, lead):
    save(desk, change(desk, 3), change(desk, 4, "quality"), link_works=False)
    save(desk, change(desk, 9))
    settle_held(desk.db, lead, desk.actor.id, accept=True)
    save(desk, change(desk, 1), link_works=False)
    settle_held(desk.db, lead, desk.actor.id, accept=False)
    assert desk.scores() == {(0, 1): [9, 4]}
    outcomes = [row.outcome for row in desk.rows(changes)]
    assert outcomes == ["stale", "applied", "applied", "discarded"]


def test_a_save_takes_no_more_steps_as_the_log_of_changes_grows(tmp_path):
    db = open_database(tmp_path / "study.db", create=True)
    desk, steps = set_desk(db, numbered(2, 1)), []

    def steps_of_a_save(score):
        steps.clear()
        save(desk, change(desk, score))
        return len(steps)

    # The pool hands the save this same connection.
    with db.read() as connection:
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    save(desk, change(desk, 1))
    early = steps_of_a_save(2)
    save(desk, *(change(desk, 3, place=1) for _ in range(500)))
    assert 0 < steps_of_a_save(3) < 1.2 * early
    db.close()
