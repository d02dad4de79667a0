"""The log of every change that a rater's browser sent."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, bindparam, func, select

from annotator.store.blind.records import Decision, LoggedChange
from annotator.store.clock import now
from annotator.store.lists import among, among_given, insert_rows
from annotator.store.tables.people import people
from annotator.store.tables.ratings import changes
from annotator.store.tables.rounds import assignments

_LATEST_STAMP = select(func.max(changes.c.stamp)).filter_by(rater_id=people.c.id).scalar_subquery()
_LATEST_STAMPS = select(people.c.id, _LATEST_STAMP).where(among_given(people.c.id, "raters"))
_OUTCOMES = select(*changes.c["rater_id", "change_id", "outcome"]).where(
    among_given(changes.c.rater_id, "raters"), among_given(changes.c.change_id, "ids")
)
_LOG = select(*changes.c[tuple(LoggedChange.__dataclass_fields__)]).order_by(
    changes.c.stamp, changes.c.id
)
_APPLIED = _LOG.where(
    among_given(changes.c.assignment_id, "ids"),
    changes.c.stamp > bindparam("after"),
    # Given `=`, SQLite would take the index on outcome, and read nearly the whole log.
    changes.c.outcome.like("applied"),
)
# The sum keeps SQLite off the rater's index: held changes are few, and one rater's are many.
_HELD = _LOG.where(changes.c.outcome == "held", changes.c.rater_id + 0 == bindparam("rater"))
_DECISIONS = (
    select(assignments.c.late_decision, func.count())
    .where(assignments.c.rater_id == bindparam("rater"), assignments.c.late_decision != "")
    .group_by(assignments.c.late_decision)
)


def read_latest_stamps(connection: Connection, rater_ids: Collection[int]) -> dict[int, int]:
    """Of any change that each has sent, or 0."""
    latest = connection.execute(_LATEST_STAMPS, {"raters": list(rater_ids)})
    return {rater_id: stamp or 0 for rater_id, stamp in latest}


def clock_after(latest_stamp: int) -> int:
    """Milliseconds that never run backwards for a rater, even if the server's clock does."""
    return max(int(now().timestamp() * 1000), latest_stamp + 1)


def read_clock(connection: Connection, rater_id: int) -> int:
    return clock_after(read_latest_stamps(connection, [rater_id])[rater_id])


def read_outcomes(
    connection: Connection, rater_ids: Collection[int], ids: Collection[str]
) -> dict[tuple[int, str], str]:
    """By rater and change id, what became of those changes that have arrived before."""
    rows = connection.execute(_OUTCOMES, {"raters": list(rater_ids), "ids": list(ids)})
    return {(rater_id, change_id): outcome for rater_id, change_id, outcome in rows}


def read_applied(
    connection: Connection, candidates: Collection[LoggedChange]
) -> list[LoggedChange]:
    """The applied changes that may be newer than one of `candidates`."""
    ids = list({each.assignment_id for each in candidates})
    after = min((each.stamp for each in candidates), default=0)
    rows = connection.execute(_APPLIED, {"ids": ids, "after": after})
    return [LoggedChange(*row) for row in rows]


def read_held(connection: Connection, rater_id: int) -> list[LoggedChange]:
    """Oldest first."""
    rows = connection.execute(_HELD, {"rater": rater_id})
    return [LoggedChange(*row) for row in rows]


def read_decisions(connection: Connection, rater_id: int) -> dict[str, int]:
    """By the lead's decision, on how many assignments the rater has yet to read of it."""
    return dict(connection.execute(_DECISIONS, {"rater": rater_id}).all())


def note_decision(connection: Connection, ids: Collection[int], decision: Decision) -> None:
    decided = assignments.update().where(among(assignments.c.id, ids))
    connection.execute(decided.values(late_decision=decision))


def forget_decisions(connection: Connection, rater_id: int, decision: Decision) -> None:
    told = assignments.update().filter_by(rater_id=rater_id, late_decision=decision)
    connection.execute(told.values(late_decision=""))


def drop_held_drafts(connection: Connection, note: LoggedChange) -> None:
    """A note is sent while it is typed. The lead is to decide on the whole, not on its drafts."""
    drafts = changes.update().filter_by(
        assignment_id=note.assignment_id, turn=note.turn, field="note", outcome="held"
    )
    connection.execute(drafts.where(changes.c.stamp < note.stamp).values(outcome="stale"))


def log_changes(
    connection: Connection, entries: Iterable[tuple[int, LoggedChange, str, str]]
) -> None:
    """Each entry is a rater's id, their change, its outcome and, if it is held, why."""
    moment = now()
    rows = [
        {**vars(change), "rater_id": rater_id, "received_at": moment}
        | {"outcome": outcome, "held_because": because}
        for rater_id, change, outcome, because in entries
    ]
    insert_rows(connection, changes, rows)


def set_outcomes(connection: Connection, rater_id: int, outcomes: dict[LoggedChange, str]) -> None:
    statement = changes.update().filter_by(rater_id=rater_id, change_id=bindparam("key"))
    rows = [{"key": change.change_id, "outcome": new} for change, new in outcomes.items()]
    connection.execute(statement, rows)
