"""Writing the audit trail."""

from pydantic import JsonValue
from sqlalchemy import Connection

from annotator.store.clock import now
from annotator.store.tables.study import events


def record_event(
    connection: Connection,
    actor_id: int | None,
    action: str,
    /,
    *,
    person_id: int | None = None,
    **detail: JsonValue,
) -> None:
    """`action` reads as a phrase, such as "closed a round". Keep people's names out of `detail`."""
    connection.execute(
        events.insert().values(
            at=now(), actor_id=actor_id, action=action, person_id=person_id, detail=detail
        )
    )
