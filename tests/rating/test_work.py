import pytest
from sqlalchemy import event, select

from annotator.errors import ConflictError, NotAllowedError
from annotator.rating import briefing
from annotator.rating.changes import Change
from annotator.rating.raters import Background, give_consent
from annotator.rating.saving import save_changes
from annotator.rating.work import AHEAD, BEHIND, read_work
from annotator.store.settings import save_settings
from annotator.store.tables.ratings import rater_profiles
from annotator.transcript import Context, Conversation, Turn
from tests.support.queues import numbered, set_desk


def ready(db, texts, **asked):
    desk = set_desk(db, texts, **asked)
    give_consent(db, desk.actor)
    return desk


def finish(desk, *places, seconds=10):
    for token in (desk.tokens[place] for place in places):
        sent = [
            Change(id=token + key, token=token, turn=1, dimension=key, value=4)
            for key in desk.rubric.keys
        ]
        sent.append(Change(id=token, token=token, turn=1, field="seconds", value=seconds))
        save_changes(desk.db, desk.actor, sent)


def window(desk, **options):
    return read_work(desk.db, desk.actor, **options).queue.assignments


def test_no_text_is_given_before_consent_and_a_new_statement_asks_again(db):
    desk = set_desk(db, numbered(1))
    work = read_work(db, desk.actor)
    assert (work.first_visit, work.queue) == (True, None)
    give_consent(db, desk.actor, Background(role="Registrar", years_of_practice=0))
    assert len(window(desk)) == 1
    with db.write() as connection:
        save_settings(connection, briefing.KEY, briefing.Briefing(consent="New terms"))
    work = read_work(db, desk.actor)
    assert (work.first_visit, work.consented, work.queue) == (False, False, None)
    with pytest.raises(ConflictError):
        give_consent(db, desk.actor, shown=briefing.Briefing().consent)
    give_consent(db, desk.actor, shown="New terms")
    with db.read() as connection:
        row = connection.execute(select(rater_profiles)).one()
    assert (row.consent_text, row.role, row.years_of_practice) == ("New terms", "Registrar", 0)


def test_a_lead_gets_no_work(db, lead):
    for service in (read_work, give_consent):
        with pytest.raises(NotAllowedError):
            service(db, lead)


def test_the_window_holds_the_last_finished_and_the_next_pending(db):
    desk = ready(db, numbered(*[1] * 20))
    finish(desk, *range(7))
    end = 7 + AHEAD[Context.IN_CONTEXT]
    assert [each.token for each in window(desk)] == desk.tokens[7 - BEHIND : end]
    assert window(desk)[0].answers[1].scores == {"risk": 4, "quality": 4, "stigma": 4}
    first, second = window(desk, near=desk.tokens[0], have=desk.tokens[:1])[:2]
    assert (first.token, first.text, second.text.id) == (desk.tokens[0], None, second.token)


def test_rounds_come_oldest_first_but_a_rater_is_not_pulled_out_of_one(db):
    first = ready(db, numbered(1))
    second = set_desk(db, numbered(1), invitation=first.invitation)
    set_desk(db, numbered(1), invitation=first.invitation, status="paused")
    assert (window(first)[0].token, read_work(db, first.actor).pending) == (first.tokens[0], 2)
    finish(first, 0)
    assert window(first)[0].token == second.tokens[0]
    assert window(first, near=first.tokens[0])[0].token == first.tokens[0]


def test_work_in_stopped_rounds_and_held_scores_are_told_to_their_rater_alone(db):
    desk, other = ready(db, numbered(1), status="paused"), ready(db, numbered(1), status="closed")
    timed = Change(id="1", token=other.tokens[0], turn=1, field="seconds", value=5)
    save_changes(db, other.actor, [timed])
    finish(desk, 0)
    told = [read_work(db, each.actor) for each in (desk, other)]
    assert [(each.paused, each.closed, each.held) for each in told] == [
        (True, False, True),
        (False, True, False),
    ]


def test_an_isolated_exchange_shows_neither_its_place_nor_a_name_given_elsewhere(db):
    turns = (Turn(1, "Who are you?", "I'm Claude."), Turn(2, "I told Claude so.", "You did."))
    desk = ready(db, [Conversation("", turns, "Welcome")], context="isolated", turn=2)
    [shown] = window(desk)
    assert shown.items == (1,)
    assert shown.text == Conversation(shown.token, (Turn(1, "I told [masked] so.", "You did."),))


def test_a_repeat_looks_like_new_work(db):
    desk = ready(db, numbered(1, 1), repeat=0)
    finish(desk, 0)
    first, other, repeat = window(desk)
    assert repeat.text.turns == first.text.turns
    assert (repeat.status, repeat.answers) == (other.status, other.answers) == ("pending", {})


def test_pace_is_the_raters_own_median_times_the_rounds_mean_length(db):
    desk = ready(db, numbered(1, 1, 1, 5))
    finish(desk, 0, 1, seconds=20)
    assert read_work(db, desk.actor).queue.seconds_per_assignment is None
    finish(desk, 2, seconds=500)
    assert read_work(db, desk.actor).queue.seconds_per_assignment == 20 * 2


def test_no_query_of_a_rater_scans_a_table_that_grows_with_the_study(sqlite_db):
    desk = ready(sqlite_db, numbered(1, 1))
    plans = []

    def explain(_connection, cursor, statement, parameters, _context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")):
            values = parameters[0] if many else parameters
            rows = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            plans.extend(row[3] for row in rows)

    with sqlite_db.read() as connection:
        event.listen(connection.engine, "before_cursor_execute", explain)
    finish(desk, 0)
    window(desk, near=desk.tokens[0])
    # Before 3.36, SQLite said SCAN TABLE.
    scans = [plan.replace(" TABLE ", " ") for plan in plans if plan.startswith("SCAN")]
    assert {plan.split()[1] for plan in scans} == {"data_version", "json_each"}
