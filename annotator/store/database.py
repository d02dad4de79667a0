"""Transactions that behave alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import (
    URL,
    Connection,
    Dialect,
    Engine,
    Insert,
    create_engine,
    event,
    exc,
    literal_column,
    make_url,
    select,
    update,
)
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.pool import ConnectionPoolEntry

from annotator.errors import InputError, UnavailableError
from annotator.extras import UV_INSTALL, how_to_add
from annotator.store.tables.study import data_version

LOCK_WAIT_SECONDS = 20
PURGE_WAIT_SECONDS = 10
ROWS_AT_ONCE = 5000
_IDLE_SECONDS = 0.1
# RHEL 9 has this one. RETURNING came later, so a new row's id is had with `insert_row`.
OLDEST_SQLITE = (3, 34)
# With a parameter in it, PostgreSQL would plan this anew for each write.
_RAISE_VERSION = update(data_version).values(version=data_version.c.version + literal_column("1"))


class Database:
    """One study. `opening.open_database` gives one whose tables are up to date."""

    def __init__(self, location: str | Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        _check_sqlite()
        self.url = _url(location)
        self._lock_wait = lock_wait
        self._engine = _engine(self.url, lock_wait)
        # SQLite makes waiting writers poll; a queue in the process is fairer and far quicker.
        self._writers = threading.Lock()

    @property
    def path(self) -> Path | None:
        """The study's file, or None on PostgreSQL."""
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    @property
    def name(self) -> str:
        """For messages: never shows a password."""
        return str(self.path or self.url.set(query={}).render_as_string(hide_password=True))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent snapshot that holds up no writer."""
        with self._connect() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(
                    isolation_level="REPEATABLE READ", postgresql_readonly=True
                )
            yield connection
            if not self.path:
                # On a rollback psycopg forgets its prepared statements, and each is planned anew.
                connection.commit()

    @contextmanager
    def glance(self) -> Iterator[Connection]:
        """For a single query, which is its own snapshot and so needs no transaction."""
        with self._connect() as connection:
            if not self.path:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            yield connection

    @contextmanager
    def scratch(self) -> Iterator[Connection]:
        """A connection for temporary tables, which hold up no writer and end with the block."""
        with self._connect() as connection:
            connection.detach()
            if self.path:
                connection.exec_driver_sql("PRAGMA cache_size = -100000")
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, scratch: Connection | None = None) -> Iterator[Connection]:
        """All or nothing, on disk when the block ends. Writers take turns, across processes too.

        Given a `scratch` connection, the write can read its temporary tables.
        """
        with self.alter(scratch) as connection:
            connection.execute(_RAISE_VERSION)
            yield connection

    @contextmanager
    def alter(self, scratch: Connection | None = None) -> Iterator[Connection]:
        """Like `write`, for migrations and restores, where the tables may not exist yet."""
        if scratch:
            scratch.commit()
        if not self._writers.acquire(timeout=self._lock_wait):
            raise UnavailableError("The study is busy with another change. Try again shortly.")
        try:
            with nullcontext(scratch) if scratch else self._connect() as connection:
                if self.path:
                    # Not on connecting: that would alter a file that is then refused or only read.
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")
                yield connection
                connection.commit()
        finally:
            self._writers.release()

    def purge(self, wait: float = PURGE_WAIT_SECONDS) -> bool:
        """Clear deleted rows out of the database's own files. False if that could not be done."""
        with suppress(sqlite3.Error, exc.DBAPIError, UnavailableError):
            if self.path:
                return _empty_log(self.path, wait)
            with self._connect() as connection:
                # The planner's statistics hold sample values too.
                vacuum = "VACUUM (ANALYZE, SKIP_LOCKED, TRUNCATE false)"
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(vacuum)
                return True
        return False

    def version(self) -> int:
        """Rises with every write."""
        with self.read() as connection:
            return int(connection.execute(select(data_version.c.version)).scalar_one())

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise UnavailableError(f"The study's database cannot be used now: {cause}") from error


def in_turns(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    """As many at a time as one short write can change, with room between for raters' saves."""
    for start in range(0, len(ids), ROWS_AT_ONCE):
        if start:
            # A writer in another process asks SQLite again every tenth of a second.
            time.sleep(0.11)
        yield ids[start : start + ROWS_AT_ONCE]


def insert_row(connection: Connection, insert: Insert) -> int:
    """The new row's id."""
    key = connection.execute(insert).inserted_primary_key
    assert key is not None
    return int(key[0])


def _check_sqlite() -> None:
    """A study on PostgreSQL needs it too, for its backups."""
    lack = ""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        lack = f"and annotator needs {'.'.join(map(str, OLDEST_SQLITE))} or later"
    else:
        try:
            with closing(sqlite3.connect(":memory:")) as connection:
                connection.execute("SELECT json('1')")
        except sqlite3.OperationalError:
            lack = "built without the JSON functions that annotator needs"
    if lack:
        raise InputError(
            f"This Python has SQLite {sqlite3.sqlite_version}, {lack}. uv can fetch a Python with "
            f"a newer one. In the project's folder, run: {UV_INSTALL} --managed-python ."
        )


def _empty_log(path: Path, wait: float) -> bool:
    """SQLite keeps old pages while anyone reads an older state, and writers wait while it tries."""
    until = time.monotonic() + wait
    with closing(sqlite3.connect(path, timeout=0.1, isolation_level=None)) as connection:
        while True:
            _, logged, moved = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            truncate = "PRAGMA wal_checkpoint(TRUNCATE)"
            if logged == moved and not connection.execute(truncate).fetchone()[0]:
                return True
            if time.monotonic() >= until:
                return False
            time.sleep(0.05)


def _url(location: str | Path) -> URL:
    text = str(location)
    if "://" not in text:
        return URL.create("sqlite", database=str(Path(text).expanduser().absolute()))
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError) as error:
        raise InputError("The database address is not a valid URL.") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database:
        return _url(url.database)
    raise InputError("A study is a file path or a postgresql:// address.")


def _engine(url: URL, lock_wait: float) -> Engine:
    # Parameters are hidden because errors reach the log, and they hold notes and transcripts.
    if url.get_backend_name() == "sqlite":
        engine = create_engine(
            url, connect_args={"timeout": lock_wait}, max_overflow=-1, hide_parameters=True
        )
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    options = f"-c lock_timeout={int(lock_wait * 1000)} {url.query.get('options', '')}"
    try:
        engine = create_engine(
            url,
            connect_args={"connect_timeout": 10, "options": options, "client_encoding": "utf8"},
            pool_size=10,
            max_overflow=20,
            # The connection used last has its statements prepared, and its memory at hand.
            pool_use_lifo=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise InputError(
            f"PostgreSQL needs the postgres extra. {how_to_add('postgres')}"
        ) from error
    event.listen(engine, "checkout", partial(_check_if_idle, engine.dialect))
    return engine


def _check_if_idle(
    dialect: Dialect, connection: DBAPIConnection, entry: ConnectionPoolEntry, _proxy: object
) -> None:
    """A restart or a firewall may have ended it. Asking each time would slow every save."""
    last, entry.info["used"] = entry.info.get("used"), time.monotonic()
    if last is not None and entry.info["used"] - last > _IDLE_SECONDS:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            # The pool then makes new connections in place of all its old ones.
            raise exc.InvalidatePoolError from error


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Left to itself the driver begins late and never for a read or a change of schema.
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    # Erased ratings must not linger in free pages.
    connection.execute("PRAGMA secure_delete = ON")
