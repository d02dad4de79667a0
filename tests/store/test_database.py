import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest
from sqlalchemy import exc, func, select

from annotator.errors import InputError, UnavailableError
from annotator.store.database import Database
from annotator.store.tables.corpus import conversations, turns
from annotator.store.tables.study import settings
from tests.support.server import location
from tests.support.studies import add_conversations


def count(connection):
    return connection.scalar(select(func.count()).select_from(settings))


def test_a_failed_write_leaves_nothing(db):
    def write_then_fail():
        with db.write() as connection:
            connection.execute(settings.insert().values(key="a", value={}))
            raise KeyError

    with pytest.raises(KeyError):
        write_then_fail()
    with db.read() as connection:
        assert count(connection) == 0
    assert db.version() == 0


def test_a_read_sees_one_moment_and_holds_up_no_writer(db):
    with db.read() as reading:
        assert count(reading) == 0
        with db.write() as writing:
            writing.execute(settings.insert().values(key="a", value={}))
        assert count(reading) == 0
    assert db.version() == 1


def test_writers_with_separate_connections_can_check_and_then_write(db):
    def add_the_next_key(_):
        with closing(Database(location(db))) as own, own.write() as connection:
            connection.execute(settings.insert().values(key=str(count(connection)), value={}))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_the_next_key, range(20)))
    with db.read() as connection:
        assert set(connection.scalars(select(settings.c.key))) == {str(n) for n in range(20)}


def test_a_locked_study_is_reported_as_unavailable(db):
    with (
        db.write(),
        closing(Database(location(db), lock_wait=0.1)) as other,
        pytest.raises(UnavailableError, match="lock"),
        other.write(),
    ):
        pass


def test_foreign_keys_are_enforced(db):
    orphan = turns.insert().values(conversation_id="nobody", turn=1, user_text="a", reply="b")
    with pytest.raises(exc.IntegrityError), db.write() as connection:
        connection.execute(orphan)


def test_sqlite_commits_are_durable_and_use_a_write_ahead_log(sqlite_db):
    with sqlite_db.write() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    with closing(sqlite3.connect(sqlite_db.path)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_text_and_times_come_back_alike_on_both_databases(db):
    add_conversations(db, 1)
    moment = datetime(2026, 3, 1, 12, tzinfo=timezone(timedelta(hours=9)))
    with db.write() as connection:
        connection.execute(
            conversations.update().values(opening="a\0b\ud83d é🙂", imported_at=moment)
        )
        row = connection.execute(select(conversations)).one()
    assert (row.opening, row.imported_at) == ("a\ufffdb? é🙂", moment)


def test_messages_never_show_a_password():
    assert "secret" not in Database("postgresql://a:secret@127.0.0.1/b?password=secret").name


def test_other_kinds_of_database_are_refused():
    with pytest.raises(InputError, match="postgresql://"):
        Database("mysql://127.0.0.1/study")


def test_a_connection_that_the_server_has_ended_is_replaced(postgres, postgres_db):
    before = postgres_db.version()
    name = postgres_db.url.database
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    time.sleep(0.15)
    assert postgres_db.version() == before
