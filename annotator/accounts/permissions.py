"""Who may do what. Services, pages and routes name a permission, and never a role."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum

from sqlalchemy import Connection, select

from annotator.accounts.actors import COMMAND_LINE, Actor, PersonStatus, Role
from annotator.errors import NotAllowedError
from annotator.store.database import Database
from annotator.store.lists import among_given
from annotator.store.tables.people import people


class Permission(StrEnum):
    RATE = "rate"
    READ_RESULTS = "read the results"  # with raters by pseudonym, and withheld scores left out
    READ_STUDY = "read the study"  # as it is run: people by name, rounds, jobs, backups
    CHANGE_STUDY = "change the study"


# A lead sees judge scores, so a lead's account cannot rate.
GRANTS: Mapping[Role, set[Permission]] = {
    Role.LEAD: {Permission.READ_RESULTS, Permission.READ_STUDY, Permission.CHANGE_STUDY},
    Role.RATER: {Permission.RATE},
    Role.VIEWER: {Permission.READ_RESULTS},
}

_ACTIVE_ROLES = select(people.c.id, people.c.role).where(
    among_given(people.c.id, "ids"), people.c.status == PersonStatus.ACTIVE
)


def may(role: Role, permission: Permission) -> bool:
    return permission in GRANTS[role]


def holders(permission: Permission) -> str:
    """For messages, such as "lead"."""
    return " or ".join(role for role in Role if may(role, permission))


def require(connection: Connection, actor: Actor, permission: Permission) -> None:
    """Raise NotAllowedError unless the study itself says that `actor` has `permission` now."""
    require_of_all(connection, [actor], permission)


def require_of_all(connection: Connection, actors: Sequence[Actor], permission: Permission) -> None:
    """`require`, of each, in one query."""
    ids = [each.id for each in actors if each.id is not None]
    roles = dict(connection.execute(_ACTIVE_ROLES, {"ids": ids}).all()) if ids else {}
    for actor in actors:
        role = actor.role if actor is COMMAND_LINE else roles.get(actor.id)
        if role is None or not may(Role(role), permission):
            who = holders(permission)
            raise NotAllowedError(f"Only an active {who} of this study can do that.")


@contextmanager
def reading(
    db: Database, actor: Actor, permission: Permission = Permission.READ_STUDY
) -> Iterator[Connection]:
    """`db.read`, for someone who has `permission`."""
    with db.read() as connection:
        require(connection, actor, permission)
        yield connection


@contextmanager
def writing(db: Database, actor: Actor) -> Iterator[Connection]:
    """`db.write`, for someone who may change the study."""
    with db.write() as connection:
        require(connection, actor, Permission.CHANGE_STUDY)
        yield connection


def check(db: Database, actor: Actor, permission: Permission) -> None:
    """`require`, for a service that opens no transaction of its own."""
    with db.read() as connection:
        require(connection, actor, permission)
