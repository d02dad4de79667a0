"""Results come from the worker, are kept, and never seem fresher than they are."""

import io
import os
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import psutil
import pytest
from sqlalchemy import case, select

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import invite
from annotator.accounts.sign_in import sign_in
from annotator.errors import InputError, NotAllowedError, UnavailableError
from annotator.store import kept as shelf
from annotator.store.tables.ratings import ratings
from annotator.store.tables.study import events
from annotator.study.importing.saving import save_ratings
from annotator.study.rubrics import set_rubric
from annotator.study.withdrawal import erase_rater
from annotator.web.lead import kept
from annotator.web.lead.kept import build_bundle, fetch, is_behind, refresh, take_bundle
from tests.support import computing
from tests.support.server import wait_until
from tests.support.simulated import simulate_study


def filled(db, conversations=6):
    data = simulate_study(conversations, turns=1, raters=2)
    set_rubric(db, COMMAND_LINE, data.rubric)
    save_ratings(db, COMMAND_LINE, data.ratings)
    return db


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANNOTATOR_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "results"


@pytest.fixture
def study(sqlite_db):
    return filled(sqlite_db)


def raters(db):
    return fetch(db, COMMAND_LINE, computing.raters)


def save_a_score(db):
    with db.write() as connection:
        connection.execute(
            ratings.update().filter_by(id=1).values(score=case((ratings.c.score == 1, 2), else_=1))
        )


def kept_bytes(cache):
    return b"".join(path.read_bytes() for path in cache.glob("*/*"))


def test_a_change_is_known_at_once_and_the_next_fetch_has_it(db):
    first = raters(filled(db))
    assert raters(db) == first
    assert not is_behind(db, COMMAND_LINE, first.fingerprint)
    save_a_score(db)
    assert is_behind(db, COMMAND_LINE, first.fingerprint)
    second = raters(db)
    assert second.fingerprint != first.fingerprint
    assert not is_behind(db, COMMAND_LINE, second.fingerprint)
    assert is_behind(db, COMMAND_LINE, first.fingerprint)


def test_an_act_that_changes_no_result_costs_nothing(study, monkeypatch):
    monkeypatch.setattr(kept, "_CHECK_SECONDS", 60)
    first = raters(study)
    invite(study, COMMAND_LINE, ["Second lead"], Role.LEAD)
    assert raters(study) == first
    invite(study, COMMAND_LINE, ["Third lead"], Role.LEAD)
    assert not is_behind(study, COMMAND_LINE, first.fingerprint)


def test_after_a_restart_and_a_sign_in_no_worker_is_needed(study, monkeypatch):
    [lead] = invite(study, COMMAND_LINE, ["Lead"], Role.LEAD)
    first = raters(study)
    monkeypatch.setattr(kept, "_snapshots", {})
    monkeypatch.setattr(kept, "_worker", None)
    sign_in(study, lead.secret)
    assert raters(study) == first


def test_what_other_code_kept_is_not_read(study, monkeypatch):
    first = raters(study)
    monkeypatch.setattr(kept, "_code_version", lambda: "another release")
    assert raters(study).value != first.value


def test_a_large_studys_figures_stand_while_scores_arrive_and_say_so(sqlite_db):
    db = filled(sqlite_db, 2500)
    first = raters(db)
    save_a_score(db)
    assert raters(db) == first
    assert is_behind(db, COMMAND_LINE, first.fingerprint)
    refresh(db)
    assert raters(db).fingerprint != first.fingerprint
    erase_rater(db, COMMAND_LINE, "Simulated rater 1")
    assert raters(db).value[0] == ["Simulated rater 2"]


def test_what_is_kept_is_private_and_ends_with_an_erasure(study, cache):
    raters(study)
    assert b"Simulated rater 1" in kept_bytes(cache)
    assert os.name == "nt" or not any(each.stat().st_mode & 0o77 for each in cache.rglob("*"))
    erase_rater(study, COMMAND_LINE, "Simulated rater 1")
    assert kept_bytes(cache) == b""


def test_an_erasure_reaches_what_was_being_worked_out(study, cache, tmp_path):
    started, go = tmp_path / "started", tmp_path / "go"
    with ThreadPoolExecutor() as pool:
        pool.submit(fetch, study, COMMAND_LINE, computing.stall, started, go)
        try:
            wait_until(started.exists)
            erase_rater(study, COMMAND_LINE, "Simulated rater 1")
        finally:
            go.touch()
    assert kept_bytes(cache) == b""


def test_a_server_notices_an_erasure_by_another_account(study, cache, monkeypatch):
    monkeypatch.setattr(kept, "_SWEEP_SECONDS", 0.05)
    monkeypatch.setattr("annotator.study.withdrawal.forget", lambda _db: None)
    raters(study)
    monkeypatch.setattr(kept, "_queue", Mock())
    monkeypatch.setattr(kept, "_worker", Mock())
    with kept.worker_for(study):
        assert kept_bytes(cache)
        erase_rater(study, COMMAND_LINE, "Simulated rater 1")
        assert wait_until(lambda: not list(cache.glob("*")), 10)


def test_the_oldest_go_first_when_too_much_is_kept(study, monkeypatch):
    monkeypatch.setattr(shelf, "MAX_BYTES", 25)
    for age, name in enumerate("abc"):
        shelf.keep(study, name, b"0123456789")
        os.utime(shelf._folder(study) / name, (0, shelf.time.time() - 100 + age))
    assert [bool(shelf.read_kept(study, name)) for name in "abc"] == [False, True, True]


def test_results_come_even_where_nothing_can_be_kept(study, cache):
    cache.parent.write_text("not a folder")
    found = raters(study)
    assert len(found.value[0]) == 2
    assert not is_behind(study, COMMAND_LINE, found.fingerprint)


def test_a_failure_is_told_and_the_next_job_runs(study):
    with pytest.raises(InputError, match="No such judge"):
        fetch(study, COMMAND_LINE, computing.refuse)
    with pytest.raises(UnavailableError, match="Try again"):
        fetch(study, COMMAND_LINE, computing.crash)
    assert fetch(study, COMMAND_LINE, computing.process_id).value != os.getpid()


def test_a_rater_gets_nothing_even_if_it_is_kept(study):
    raters(study)
    [rater] = invite(study, COMMAND_LINE, ["Rater"], Role.RATER)
    with pytest.raises(NotAllowedError):
        fetch(study, rater.person, computing.raters)


def test_a_bundle_that_a_page_built_is_built_once(study):
    build_bundle(study, COMMAND_LINE)
    assert zipfile.ZipFile(io.BytesIO(take_bundle(study, COMMAND_LINE))).getinfo("report.html")
    with study.read() as connection:
        assert connection.scalars(select(events.c.action)).all().count("exported the bundle") == 1


def test_a_busy_worker_ends_with_a_killed_server(tmp_path):
    started = tmp_path / "started"
    code = (
        "import sys; from annotator.worker import Worker; "
        "from tests.support.computing import stall; Worker().run(stall, sys.argv[1], 'never')"
    )
    with subprocess.Popen([sys.executable, "-c", code, started]) as server:
        try:
            worker = psutil.Process(
                int(wait_until(lambda: started.exists() and started.read_text()))
            )
        finally:
            server.kill()

    def ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_until(ended, 10)
