"""Carrying out a stored job in this process, and recording how it ended."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from pydantic import JsonValue
from sqlalchemy import select

from annotator.accounts.actors import COMMAND_LINE, Actor, Role
from annotator.errors import AnnotatorError, ConflictError
from annotator.judging.budget import Budget, Limits
from annotator.judging.jobs import Job, State, describe_process, read_job
from annotator.judging.ledger import Ledger
from annotator.judging.prices import read_prices
from annotator.judging.work import Work
from annotator.store.clock import now
from annotator.store.database import Database
from annotator.store.tables.judging import jobs

Progress = Callable[[float, str], None]


@dataclass(frozen=True)
class Task:
    """What a job of any kind is given. `actor` started it, and was checked then."""

    db: Database
    actor: Actor
    order: dict[str, JsonValue]
    work: Work


# Does the job, and returns a sentence on its result.
Performer = Callable[[Task], Awaitable[str]]


def perform(db: Database, job_id: int, performer: Performer, progress: Progress | None) -> Job:
    with db.write() as connection:
        row = connection.execute(select(jobs).filter_by(id=job_id)).one()
        if row.status != State.RUNNING or row.process:
            raise ConflictError(f"Job {job_id} has already been taken up.")
        taken = jobs.update().filter_by(id=job_id)
        connection.execute(taken.values(process=describe_process(), heard_at=now()))
        prices = read_prices(connection)
    limits = Limits.model_validate(row.request["limits"])
    work = Work(limits, Budget(limits, prices), Ledger(db, job_id))
    actor = Actor(row.started_by, "", Role.LEAD) if row.started_by else COMMAND_LINE
    state, message = State.FAILED, "The job ended on a fault in annotator itself."
    try:
        result = asyncio.run(
            _supervise(Task(db, actor, row.request, work), performer, row.total, progress)
        )
        state = work.state if work.halted else State.FINISHED
        message = f"{work.reason} {result}".strip()
    except AnnotatorError as error:
        message = str(error)
    except KeyboardInterrupt:
        state, message = State.INTERRUPTED, ""
    finally:
        with db.write() as connection:
            ending = jobs.update().filter_by(id=job_id, status=State.RUNNING)
            connection.execute(ending.values(status=state, message=message, heard_at=now()))
            job = read_job(connection, job_id)
    return job


async def _supervise(task: Task, performer: Performer, total: int, show: Progress | None) -> str:
    work = task.work
    running = asyncio.ensure_future(performer(task))
    try:
        while not running.done():
            try:
                await asyncio.wait([running], timeout=0.5)
                if await asyncio.shield(work.ledger.should_stop()):
                    work.halt(State.STOPPED)
            except asyncio.CancelledError:
                # Ctrl-C: what is in flight is paid for, so wait for it. A second one does not.
                if work.state is State.STOPPED:
                    raise
                work.halt(State.STOPPED)
            if show:
                show(work.ledger.done / max(total, 1), f"{work.ledger.done:,} of {total:,}")
        return running.result()
    finally:
        work.halt(work.state if work.halted else State.FINISHED, work.reason)
        await work.ledger.commit()
        await work.close()
