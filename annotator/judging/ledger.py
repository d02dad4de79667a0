"""A running job's writes. Results that arrive together share one short transaction."""

import asyncio
import time
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, select

from annotator.errors import UnavailableError
from annotator.judging.calls import Reply
from annotator.judging.jobs import SILENCE, State
from annotator.store.clock import now
from annotator.store.database import Database
from annotator.store.tables.judging import jobs, model_calls

Write = Callable[[Connection], object]

_PATIENCE_SECONDS = 600
_BEAT_SECONDS = 15
_NOTE_CALLS = model_calls.insert()
_PROGRESS = jobs.update().filter_by(id=bindparam("job"))


class Ledger:
    def __init__(self, db: Database, job_id: int) -> None:
        self.done = 0
        self._db = db
        self._job_id = job_id
        self._calls: list[dict[str, object]] = []
        self._writes: list[Write] = []
        self._turn = asyncio.Lock()
        self._asked = self._committed = 0
        self._heard_at = self._claim_seen_at = time.time()

    @property
    def claim_is_fresh(self) -> bool:
        """False after a pause so long that another machine may have taken the work over."""
        return time.time() - self._claim_seen_at < SILENCE.total_seconds() / 2

    def note_call(self, model: str, reply: Reply, *, retried: bool) -> None:
        """It is stored with the next commit."""
        self._calls.append(
            {
                "job_id": self._job_id,
                "model": model,
                "status": reply.status.value,
                "detail": reply.detail,
                "input_tokens": reply.tokens.input if reply.tokens else None,
                "output_tokens": reply.tokens.output if reply.tokens else None,
                "retried": retried,
                "unfound_quotations": reply.unfound_quotations,
                "at": now(),
            }
        )

    async def commit(self, write: Write | None = None, *, done: int = 0) -> None:
        """Returns once `write` and every call noted so far are on disk."""
        self._writes += [write] if write else []
        self.done += done
        self._asked = ticket = self._asked + 1
        async with self._turn:
            if self._committed >= ticket:
                return
            covered, calls, writes = self._asked, self._calls, self._writes
            self._calls, self._writes = [], []
            await self._patiently(calls, writes, self.done)
            self._committed, self._heard_at = covered, time.time()

    async def should_stop(self) -> bool:
        """Whether a lead asked for that, or another process took over. Also shows signs of life."""
        if time.time() - self._heard_at > _BEAT_SECONDS:
            await self.commit()
        try:
            ended = await asyncio.to_thread(self._ended)
        except UnavailableError:
            return False
        self._claim_seen_at = self._heard_at
        return ended

    def _ended(self) -> bool:
        with self._db.read() as connection:
            query = select(jobs.c.status, jobs.c.stop_asked).filter_by(id=self._job_id)
            status, stop_asked = connection.execute(query).one()
        return bool(stop_asked or status != State.RUNNING)

    async def _patiently(
        self, calls: list[dict[str, object]], writes: list[Write], done: int
    ) -> None:
        """These results are paid for, so a database that is busy or restarting is waited for."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return await asyncio.to_thread(self._write, calls, writes, done)
            except UnavailableError:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(1)

    def _write(self, calls: list[dict[str, object]], writes: list[Write], done: int) -> None:
        with self._db.write() as connection:
            for write in writes:
                write(connection)
            if calls:
                connection.execute(_NOTE_CALLS, calls)
            connection.execute(_PROGRESS, {"job": self._job_id, "done": done, "heard_at": now()})
