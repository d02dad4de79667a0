"""PostgreSQL stores any JSON, but cannot look inside all that it stores."""

from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import select

from annotator.rating.changes import Change
from annotator.rating.saving import save_changes
from annotator.store.opening import open_database
from annotator.store.queries.contents import RETURNERS
from annotator.store.queries.timelines import read_timelines
from annotator.store.tables.corpus import conversations
from annotator.store.tables.ratings import responses
from annotator.store.tables.rounds import round_items
from tests.support.queues import numbered, set_desk

WORDS = "It’s a café 😀"
LOT = {"share": 0.5, "harmless": {"risk": [1, 3]}}


@pytest.fixture(params=["UTF8", "SQL_ASCII"])
def study(request, postgres):
    """The second is what `initdb` makes on a server with no locale."""
    url = postgres.new_database(encoding=request.param)
    with closing(open_database(url, create=True)) as db:
        yield db
    postgres.drop_database(url)


def test_a_note_in_any_letters_is_saved_with_its_scores(study):
    desk = set_desk(study, numbered(1))
    item = {"token": desk.tokens[0], "turn": 1}
    score = Change(id="score", dimension="risk", value=2, **item)
    note = Change(id="note", field="note", value=WORDS, **item)
    receipt = save_changes(study, desk.actor, [score, note])
    assert receipt.outcomes == {"score": "applied", "note": "applied"}
    with study.read() as connection:
        assert connection.scalar(select(responses.c.note)) == WORDS


def test_no_label_hides_whose_a_conversation_is(study):
    set_desk(study, [replace(numbered(1)[0], id=key) for key in "abc"])
    for key, who, returns in (("a", "Zoë", False), ("b", "", False), ("c", "Zoë ", True)):
        labels = {"topic": f"{WORDS}\0\ud83d", "user_id": who}
        with study.write() as connection:
            connection.execute(conversations.update().filter_by(id=key).values(labels=labels))
            assert RETURNERS(connection) is returns
    with study.read() as connection:
        assert read_timelines(connection).person_of == {"a": "Zoë", "c": "Zoë"}


def test_no_stratum_s_name_stops_the_review_of_second_ratings(study):
    design = {"batches": [1], "strata": [f"{WORDS}\0"], "second_rating": LOT}
    desk = set_desk(study, numbered(1), design=design)
    high = [
        Change(id=each.key, token=desk.tokens[0], turn=1, dimension=each.key, value=each.max)
        for each in desk.rubric.dimensions
    ]
    save_changes(study, desk.actor, high)
    with study.read() as connection:
        assert connection.scalar(select(round_items.c.second_rating_probability)) == 1
