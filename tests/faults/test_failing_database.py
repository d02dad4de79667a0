"""While the database fails, the rater is told and goes on, and the scores arrive afterwards."""

from contextlib import closing, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from annotator.store.opening import open_database
from tests.support.load import open_round, stored_scores
from tests.support.postgres import Postgres
from tests.support.rating import rate, save_status, start_rating, wait_saved
from tests.support.studies import SMALL_RUBRIC

TYPED = {1: [2, 9, 1], 2: [7, 3, 4], 3: [10, 1, 6]}


@pytest.fixture
def rate_through(browser, serve):
    def run(db, fault):
        [rater] = open_round(db, raters=1, conversations=1, turns=4, rubric=SMALL_RUBRIC)
        server = serve(db)
        page = start_rating(browser, server.url, rater)
        rate(page, TYPED[1])
        wait_saved(page)
        with fault(server):
            rate(page, TYPED[2])
            expect(save_status(page)).to_have_text("Not saved yet")
            rate(page, TYPED[3])
        wait_saved(page)
        scores = {key[1:]: score for key, score in stored_scores(db).items()}
        return {turn: [scores[turn, key] for key in SMALL_RUBRIC.keys] for turn, _ in scores}

    return run


def test_locked(db, rate_through):
    assert rate_through(db, lambda _server: db.write()) == TYPED


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs limits on a running process")
def test_full(sqlite_db, rate_through):
    @contextmanager
    def no_room(server):
        # A limit on file size makes the system refuse writes as a full disk does, without root.
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, limits)

    assert rate_through(sqlite_db, no_room) == TYPED


@pytest.mark.usefixtures("postgres")
def test_restarted(rate_through):
    own = Postgres(durable=True)

    @contextmanager
    def crashed(server):
        own.crash()
        yield
        response = server.client().get("/health")
        assert (response.status_code, str(own.port) in response.text) == (503, False)
        own.start()

    try:
        with closing(open_database(own.new_database(), create=True)) as db:
            assert rate_through(db, crashed) == TYPED
    finally:
        own.remove()
