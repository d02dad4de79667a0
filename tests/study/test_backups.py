import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select

from annotator.accounts.actors import COMMAND_LINE
from annotator.accounts.sign_in import sign_in
from annotator.errors import ConflictError, InputError, NotAllowedError, NotFoundError
from annotator.store.clock import now
from annotator.store.opening import open_database
from annotator.store.tables.corpus import conversations, turns
from annotator.study.backups import back_up, restore
from tests.support.server import location, wait_until
from tests.support.studies import add_conversations, add_raters


def test_a_backup_taken_during_writes_is_one_moment(db, tmp_path):
    stop = threading.Event()

    def keep_writing():
        while not stop.is_set():
            with db.write() as connection:
                key = now().isoformat()
                connection.execute(
                    conversations.insert().values(id=key, turn_count=1, imported_at=now())
                )
                connection.execute(
                    turns.insert().values(conversation_id=key, turn=1, user_text="a", reply="b")
                )

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(keep_writing)
        try:
            wait_until(db.version)
            back_up(db, COMMAND_LINE, tmp_path / "a.backup")
        finally:
            stop.set()
        writing.result()
    with closing(open_database(tmp_path / "a.backup")) as backup, backup.read() as connection:
        counts = [
            connection.scalar(select(func.count()).select_from(t)) for t in (conversations, turns)
        ]
        assert counts == [backup.version()] * 2
        assert 0 < backup.version() < db.version()


def test_a_restored_study_keeps_its_links_and_takes_new_rows(sqlite_db, postgres, tmp_path):
    [rater] = add_raters(sqlite_db, 1)
    back_up(sqlite_db, COMMAND_LINE, tmp_path / "a.backup")
    restore(tmp_path / "a.backup", url := postgres.new_database())
    with closing(open_database(url)) as restored:
        assert sign_in(restored, rater.secret)
        assert [each.person.id for each in add_raters(restored, 2)] == [1, 2]


def test_nothing_is_overwritten(db, tmp_path):
    path = tmp_path / "a.backup"
    back_up(db, COMMAND_LINE, path)
    before = path.read_bytes()
    with pytest.raises(ConflictError, match="already exists"):
        back_up(db, COMMAND_LINE, path)
    with pytest.raises(ConflictError, match="already holds a study"):
        restore(path, location(db))
    assert path.read_bytes() == before


def test_a_damaged_or_missing_backup_restores_nothing(sqlite_db, tmp_path):
    add_conversations(sqlite_db, 2000)
    path, target = tmp_path / "a.backup", tmp_path / "new.db"
    with pytest.raises(NotFoundError):
        restore(path, target)
    back_up(sqlite_db, COMMAND_LINE, path)
    path.write_bytes(path.read_bytes()[:-50_000] + bytes(50_000))
    with pytest.raises(InputError, match="damaged"):
        restore(path, target)
    with pytest.raises(NotFoundError):
        open_database(target)


def test_a_rater_cannot_take_a_backup(db, tmp_path):
    with pytest.raises(NotAllowedError):
        back_up(db, add_raters(db, 1)[0].person, tmp_path / "a.backup")
