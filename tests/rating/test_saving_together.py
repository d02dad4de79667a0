"""Saves that arrive while another is being written."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from annotator.errors import NotAllowedError, UnavailableError
from annotator.rating import saving
from annotator.rating.changes import Change
from annotator.rating.saving import save_changes
from annotator.store.blind import history
from tests.support.queues import numbered, set_desk
from tests.support.server import wait_until


def scores(desk, value):
    return [
        Change(id=f"{value}-{key}", token=desk.tokens[0], turn=1, dimension=key, value=value)
        for key in desk.rubric.keys
    ]


@pytest.fixture
def desks(db):
    return [set_desk(db, numbered(1)) for _ in range(4)]


@pytest.fixture
def together(db, desks, monkeypatch):
    """Hold up the first desk's save until the others wait in line; give the others' futures."""
    writing, go_on, log_changes = threading.Event(), threading.Event(), history.log_changes

    def send(*saves, fault=None):
        def held_up(*arguments):
            if not writing.is_set():
                writing.set()
                go_on.wait(60)
                if fault:
                    raise fault
            log_changes(*arguments)

        monkeypatch.setattr(history, "log_changes", held_up)
        futures = []
        with ThreadPoolExecutor(len(saves) + 1) as pool:
            pool.submit(save_changes, db, desks[0].actor, scores(desks[0], 1))
            writing.wait(60)
            for actor, changes in saves:
                futures.append(pool.submit(save_changes, db, actor, changes))
                wait_until(lambda: len(saving._SAVES._lines[db].waiting) == len(futures))
            go_on.set()
        return futures

    return send


def test_waiting_saves_share_a_commit_and_each_keeps_its_own_scores(db, desks, together):
    before = db.version()
    futures = together(*((desks[n].actor, scores(desks[n], n + 1)) for n in (1, 2, 3)))
    assert db.version() == before + 2
    for value, desk in enumerate(desks, 1):
        assert (desk.scores(), desk.statuses()) == ({(0, 1): [value] * 3}, ["done"])
    for value, future in enumerate(futures, 2):
        assert future.result().outcomes == {each.id: "applied" for each in scores(desks[0], value)}


def test_one_raters_saves_keep_their_order_and_a_resend_counts_once(desks, together):
    desk = desks[1]
    futures = together(*((desk.actor, scores(desk, value)) for value in (2, 3, 2)))
    assert [set(each.result().outcomes.values()) for each in futures] == [{"applied"}] * 3
    assert desk.scores() == {(0, 1): [3, 3, 3]}


def test_a_refused_save_costs_the_others_nothing(desks, lead, together):
    good = [(desk.actor, scores(desk, 2)) for desk in desks[1:3]]
    futures = together(good[0], (lead, scores(desks[3], 2)), good[1])
    assert [type(each.exception()) for each in futures] == [type(None), NotAllowedError, type(None)]
    assert [desk.scores() for desk in desks[1:]] == [{(0, 1): [2, 2, 2]}] * 2 + [{}]


def test_nobody_waits_behind_a_database_that_has_failed(db, desks, together):
    desk = desks[1]
    [future] = together((desk.actor, scores(desk, 2)), fault=UnavailableError("Locked"))
    assert isinstance(future.exception(), UnavailableError)
    assert desk.scores() == {}
    save_changes(db, desk.actor, scores(desk, 2))
    assert desk.scores() == {(0, 1): [2, 2, 2]}
