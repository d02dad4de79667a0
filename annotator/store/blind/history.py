"""The log of every change that a rater's browser sent."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from annotator.store.blind.records import LoggedChange
from annotator.store.clock import now
from annotator.store.tables.ratings import changes


def read_clock(connection: Connection, rater_id: int) -> int:
    """Milliseconds that never run backwards for this rater, even if the server's clock does."""
    latest = connection.scalar(select(func.max(changes.c.stamp)).filter_by(rater_id=rater_id))
    return max(int(now().timestamp() * 1000), (latest or 0) + 1)


def read_outcomes(connection: Connection, rater_id: int, ids: Collection[str]) -> dict[str, str]:
    """What became of those changes that have arrived before."""
    query = select(changes.c.change_id, changes.c.outcome).filter_by(rater_id=rater_id)
    rows = connection.execute(query.where(changes.c.change_id.in_(ids)))
    return {row.change_id: row.outcome for row in rows}


def read_applied(
    connection: Connection, candidates: Collection[LoggedChange]
) -> list[LoggedChange]:
    """The applied changes that may be newer than one of `candidates`."""
    return _logged(
        connection,
        changes.c.assignment_id.in_({each.assignment_id for each in candidates}),
        changes.c.stamp > min((each.stamp for each in candidates), default=0),
        changes.c.outcome == "applied",
    )


def read_held(connection: Connection, rater_id: int) -> list[LoggedChange]:
    return _logged(connection, changes.c.rater_id == rater_id, changes.c.outcome == "held")


def has_held(connection: Connection, rater_id: int) -> bool:
    """Whether anything but working time awaits the lead's decision."""
    # The rater is checked afterwards: held changes are few, and one rater's changes are many.
    query = select(changes.c.rater_id).where(
        changes.c.outcome == "held", changes.c.field != "seconds"
    )
    return rater_id in set(connection.scalars(query))


def log_changes(
    connection: Connection, rater_id: int, entries: Iterable[tuple[LoggedChange, str, str]]
) -> None:
    """Each entry is a change, its outcome and, if it is held, why."""
    common = {"rater_id": rater_id, "received_at": now()}
    rows = [
        {**vars(change), **common, "outcome": outcome, "held_because": because}
        for change, outcome, because in entries
    ]
    if rows:
        connection.execute(changes.insert(), rows)


def set_outcomes(connection: Connection, rater_id: int, outcomes: dict[str, str]) -> None:
    statement = changes.update().filter_by(rater_id=rater_id, change_id=bindparam("key"))
    connection.execute(statement, [{"key": key, "outcome": new} for key, new in outcomes.items()])


def _logged(connection: Connection, *conditions: ColumnElement[bool]) -> list[LoggedChange]:
    query = select(*(changes.c[name] for name in LoggedChange.__dataclass_fields__))
    rows = connection.execute(query.where(*conditions).order_by(changes.c.stamp, changes.c.id))
    return [LoggedChange(*row) for row in rows]
