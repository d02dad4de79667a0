"""The acting person, and the check that every service makes of them."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, bindparam, select

from annotator.errors import NotAllowedError
from annotator.store.tables.people import people


class Role(StrEnum):
    """Neither includes the other: a lead sees judge scores, so a lead's account cannot rate."""

    LEAD = "lead"
    RATER = "rater"


class Status(StrEnum):
    """`IMPORTED` raters came with a file of ratings and get no work until they are invited."""

    ACTIVE = "active"
    IMPORTED = "imported"
    WITHDRAWN = "withdrawn"
    ERASED = "erased"


@dataclass(frozen=True)
class Actor:
    id: int | None
    name: str
    role: Role


# Whoever can open the database itself can read all of it, so commands act as a lead.
COMMAND_LINE = Actor(None, "command line", Role.LEAD)

_HOLDER = select(people.c.id).filter_by(
    id=bindparam("id"), role=bindparam("role"), status=Status.ACTIVE
)


def require(connection: Connection, actor: Actor, role: Role) -> None:
    """Raise NotAllowedError unless the study itself says that `actor` holds `role` now."""
    if actor is COMMAND_LINE:
        allowed = role is Role.LEAD
    else:
        allowed = connection.scalar(_HOLDER, {"id": actor.id, "role": role}) is not None
    if not allowed:
        raise NotAllowedError(f"Only an active {role} of this study can do that.")
