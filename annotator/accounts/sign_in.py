"""Swapping a link for a browser's secret, and recognising that browser later."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import and_, bindparam, select

from annotator.accounts.actors import Actor, PersonStatus, Role
from annotator.accounts.links import hash_secret, new_secret
from annotator.errors import NotAllowedError
from annotator.store.clock import now
from annotator.store.database import Database
from annotator.store.tables.people import links, people, sign_ins
from annotator.words import Sentence

_LINK_WORKS = and_(
    links.c.revoked_at.is_(None),
    links.c.expires_at > bindparam("now"),
    people.c.status == PersonStatus.ACTIVE,
)
_VISITOR = (
    select(*people.c["id", "name", "role", "created_at"], _LINK_WORKS.label("works"))
    .select_from(sign_ins.join(links).join(people))
    .where(sign_ins.c.secret_hash == bindparam("hash"), people.c.status != PersonStatus.ERASED)
)


@dataclass(frozen=True)
class Visitor:
    """A known browser. Once its link has ended it may only hand over scores it still holds."""

    actor: Actor
    link_works: bool
    joined: datetime


def sign_in(db: Database, link_secret: str) -> str:
    """The secret for a browser's cookie. The link stays good: mail scanners open links first."""
    query = (
        select(links.c.id)
        .join(people)
        .where(links.c.secret_hash == hash_secret(link_secret), _LINK_WORKS)
    )
    with db.read() as connection:
        link_id = connection.scalar(query, {"now": now()})
    if link_id is None:
        raise NotAllowedError(Sentence("link_expired"))
    secret = new_secret()
    # Not `write`: a sign-in changes no result, and must not make them seem out of date.
    with db.alter() as connection:
        row = {"link_id": link_id, "secret_hash": hash_secret(secret), "created_at": now()}
        connection.execute(sign_ins.insert().values(row))
    return secret


def recognise(db: Database, browser_secret: str | None) -> Visitor | None:
    """None for a stranger. Ask on every run and every save, since links can be revoked."""
    if not browser_secret:
        return None
    with db.glance() as connection:
        row = connection.execute(
            _VISITOR, {"hash": hash_secret(browser_secret), "now": now()}
        ).first()
    if row is None:
        return None
    return Visitor(Actor(row.id, row.name, Role(row.role)), bool(row.works), row.created_at)


def sign_out(db: Database, browser_secret: str) -> None:
    with db.alter() as connection:
        connection.execute(sign_ins.delete().filter_by(secret_hash=hash_secret(browser_secret)))
