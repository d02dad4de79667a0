"""Results for pages: worked out by the worker, and kept under their evidence's fingerprint.

The server's process never reads the evidence. It compares the study's `Stamp` with that of the
last `Snapshot`, and so knows whether what it has kept still stands.
"""

import hashlib
import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import streamlit as st
from sqlalchemy import select
from streamlit.runtime.scriptrunner import get_script_run_ctx

import annotator
from annotator.accounts.actors import Actor, Role
from annotator.accounts.permissions import Permission, may, reading
from annotator.errors import UnavailableError
from annotator.store.database import Database
from annotator.store.kept import forget, keep, read_kept
from annotator.store.tables.ratings import ratings
from annotator.web.display import plain
from annotator.web.lead.computing import (
    STANDING_SECONDS,
    Computation,
    Snapshot,
    Stamp,
    get_ready,
    read_study,
    search_study,
    work_out,
    write_summary,
    zip_bundle,
)
from annotator.worker import Worker

T = TypeVar("T")

_POLL_SECONDS = 0.25
_CHECK_SECONDS = 2
_SWEEP_SECONDS = 60

_worker = Worker(behind=True)
_queue = ThreadPoolExecutor(1, "worker")
_snapshots: dict[str, Snapshot | None] = {}
# A bundle that a page has built, until it is downloaded: the study's last act, the time, the zip.
_bundles: dict[tuple[str, Role], tuple[str, float, bytes]] = {}


@dataclass(frozen=True)
class Kept(Generic[T]):
    value: T
    fingerprint: str
    withheld: tuple[str, ...]


def fetch(db: Database, actor: Actor, compute: Callable[..., T], *arguments: Hashable) -> Kept[T]:
    """`compute(results, *arguments)`, with a progress bar if it has to be worked out.

    `compute` is a module's function. It runs in the worker, and should return only what the page
    draws. A large study's results may be a few minutes old, so the page must ask `is_behind`.
    """
    return _fetch(db, _stamp(db, actor), Computation(compute, arguments, _named(actor)))


def fetch_latest(db: Database, actor: Actor, compute: Callable[..., T], *arguments: Hashable) -> T:
    """`compute(evidence, *arguments)` as the study is now, for a page on which a lead acts.

    This evidence also has the development scores of judges that are being tuned.
    """
    stamp = _stamp(db, actor)
    refresh(db)
    request = Computation(compute, arguments, _named(actor), of_evidence=True)
    return cast(T, _fetch(db, stamp, request).value)


def _named(actor: Actor) -> bool:
    return may(actor.role, Permission.READ_STUDY)


def _fetch(db: Database, stamp: Stamp, request: Computation) -> Kept[Any]:
    def job() -> tuple[Snapshot, bytes]:
        # The evidence may prove unchanged, or another lead may have asked for the same meanwhile.
        snapshot = _standing(db, Stamp.of(db)) or _read(db)
        return _kept(db, snapshot, request) or _work_out(db, snapshot, request)

    standing = _standing(db, stamp)
    found = standing and _kept(db, standing, request)
    if found and _on_a_page():
        # Where the progress bar stood. Were all below it to move up, its tabs would start anew.
        st.empty()
    snapshot, value = found or _watch(_queue.submit(job))
    return Kept(pickle.loads(value), snapshot.fingerprint, snapshot.withheld)


def is_behind(db: Database, actor: Actor, fingerprint: str) -> bool:
    """Whether the study has changed since the results of this fingerprint. Cheap to poll."""
    stamp, last = _stamp(db, actor), _snapshot(db)
    if last and last.fingerprint == fingerprint and not last.stands(stamp):
        # Many acts, such as an export or a renewed link, change no result.
        check = _queue.submit(_read, db)
        wait([check], _CHECK_SECONDS)
        check.cancel()
        stamp, last = Stamp.of(db), _snapshot(db)
    return last is None or last.fingerprint != fingerprint or last.stamp != stamp


def refresh(db: Database) -> None:
    """Have the next `fetch` read the study again."""
    if last := _snapshot(db):
        _snapshots[_location(db)] = replace(last, stands_until=0)


def has_results(db: Database) -> bool:
    with db.read() as connection:
        return bool(connection.scalar(select(ratings.c.id).limit(1)) or _snapshot(db))


@contextmanager
def worker_for(db: Database) -> Iterator[None]:
    """Around a server. Where there are results to show, the worker is ready before any lead."""
    if has_results(db):
        _queue.submit(_read, db)
        _queue.submit(_worker.run, get_ready)
    ended = threading.Event()

    def sweep() -> None:
        while not ended.wait(_SWEEP_SECONDS):
            with suppress(UnavailableError):
                _forget_erased(db)

    threading.Thread(target=sweep, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
        _queue.shutdown(wait=False, cancel_futures=True)
        _worker.close()


def build_bundle(db: Database, actor: Actor) -> None:
    """Build the bundle behind a progress bar, so that `take_bundle` has it at once."""
    before = _stamp(db, actor)
    content = _watch(_queue.submit(_zip, db, actor))
    if (after := Stamp.of(db)).erasures == before.erasures:
        _bundles[_location(db), actor.role] = (after.last_act, time.monotonic(), content)


def take_bundle(db: Database, actor: Actor) -> bytes:
    """The zip that a page has just built, or else a new one."""
    stamp = _stamp(db, actor)
    last_act, built, content = _bundles.pop((_location(db), actor.role), ("", 0.0, b""))
    if last_act == stamp.last_act and time.monotonic() < built + STANDING_SECONDS:
        return content
    return _queue.submit(_zip, db, actor).result()


def search_for_details(db: Database, actor: Actor, model: str) -> None:
    """`hide_details` behind a progress bar. It goes on if the lead leaves the page."""
    _watch(_queue.submit(_worker.run, search_study, _location(db), actor, model))


def take_summary(db: Database, actor: Actor) -> str:
    return _queue.submit(_worker.run, write_summary, _location(db), actor).result()


def _zip(db: Database, actor: Actor) -> bytes:
    return _worker.run(zip_bundle, _location(db), actor)


def _stamp(db: Database, actor: Actor) -> Stamp:
    with reading(db, actor, Permission.READ_RESULTS) as connection:
        return Stamp.read(connection)


def _snapshot(db: Database) -> Snapshot | None:
    if _location(db) not in _snapshots:
        stored = read_kept(db, _digest("snapshot"))
        _snapshots[_location(db)] = pickle.loads(stored) if stored else None
    return _snapshots[_location(db)]


def _standing(db: Database, stamp: Stamp) -> Snapshot | None:
    last = _snapshot(db)
    return last if last and last.stands(stamp) else None


def _kept(db: Database, snapshot: Snapshot, request: Computation) -> tuple[Snapshot, bytes] | None:
    value = read_kept(db, _name(snapshot, request))
    return (snapshot, value) if value else None


def _read(db: Database) -> Snapshot:
    snapshot = _worker.run(read_study, _location(db))
    _adopt(db, snapshot)
    return snapshot


def _work_out(db: Database, standing: Snapshot, request: Computation) -> tuple[Snapshot, bytes]:
    snapshot, value = _worker.run(work_out, _location(db), standing, request)
    if snapshot != standing:
        _adopt(db, snapshot)
    keep(db, _name(snapshot, request), value)
    _forget_erased(db)
    return snapshot, value


def _forget_erased(db: Database) -> None:
    """An erasure cannot itself reach what another account keeps, or what is being worked out."""
    if (last := _snapshot(db)) and last.stamp.erasures != Stamp.of(db).erasures:
        forget(db)


def _adopt(db: Database, snapshot: Snapshot) -> None:
    """Only the latest evidence's results are kept."""
    last = _snapshot(db)
    if last is None or last.fingerprint != snapshot.fingerprint:
        forget(db)
    _snapshots[_location(db)] = snapshot
    keep(db, _digest("snapshot"), pickle.dumps(snapshot))


def _watch(job: Future[T]) -> T:
    """Each redrawing of the bar lets Streamlit stop a page that the lead has left."""
    if not _on_a_page():
        return job.result()
    bar = st.empty()
    try:
        while not wait([job], _POLL_SECONDS).done:
            share, step = _worker.progress
            bar.progress(share, plain(f"{step}…" if job.running() else "Waiting for other work…"))
    finally:
        job.cancel()
    bar.empty()
    return job.result()


def _on_a_page() -> bool:
    """A route has no page to draw on."""
    return get_script_run_ctx(suppress_warning=True) is not None


def _location(db: Database) -> str:
    return db.url.render_as_string(hide_password=False) if db.path is None else str(db.path)


def _name(snapshot: Snapshot, request: Computation) -> str:
    view = (request.compute.__module__, request.compute.__qualname__)
    return _digest((snapshot.fingerprint, request.named, *view, request.arguments))


def _digest(key: object) -> str:
    """A file's name. What other code kept has other names, so it is never read."""
    return hashlib.sha256(repr((_code_version(), key)).encode()).hexdigest()[:32]


@cache
def _code_version() -> str:
    code = hashlib.sha256()
    for path in sorted(Path(annotator.__file__).parent.rglob("*.py")):
        code.update(path.read_bytes())
    return repr((code.hexdigest(), *map(version, ("numpy", "pandas", "scipy", "scikit-learn"))))
