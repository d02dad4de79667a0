"""Writing the audit trail."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sqlalchemy import Connection

from annotator.store.clock import now
from annotator.store.tables.study import events

if TYPE_CHECKING:
    from pydantic import JsonValue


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
