"""What is stored about the rater themselves."""

import hashlib

from sqlalchemy import Connection, bindparam, select

from annotator.store.clock import now
from annotator.store.tables.people import people
from annotator.store.tables.ratings import rater_profiles

_JOINED = select(people.c.created_at).where(
    people.c.id == bindparam("rater"), people.c.role == "rater", people.c.status != "erased"
)


def read_owner(connection: Connection, rater_id: int) -> str | None:
    """Names a rater's outbox, or None for anyone else. It is no secret.

    The moment they joined sets them apart from the rater with the same number in another study
    that is served at the same address.
    """
    joined = connection.scalar(_JOINED, {"rater": rater_id})
    if joined is None:
        return None
    return hashlib.sha256(f"{rater_id} {joined.isoformat()}".encode()).hexdigest()[:24]


def read_consent(connection: Connection, rater_id: int) -> str | None:
    """The statement that the rater last agreed to."""
    query = select(rater_profiles.c.consent_text).filter_by(rater_id=rater_id)
    statement: str | None = connection.scalar(query)
    return statement


def write_consent(
    connection: Connection, rater_id: int, statement: str, background: dict[str, str | int]
) -> None:
    """Answers left out of `background` keep their earlier values."""
    row = {**background, "consented_at": now(), "consent_text": statement}
    if read_consent(connection, rater_id) is None:
        connection.execute(rater_profiles.insert().values(rater_id=rater_id, **row))
    else:
        connection.execute(rater_profiles.update().filter_by(rater_id=rater_id).values(row))
