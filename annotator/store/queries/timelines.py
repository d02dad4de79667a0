"""Whose conversation each one is, as the study's labels now have it."""

from collections.abc import Mapping

from sqlalchemy import Connection, Text, cast, select

from annotator.store.tables.corpus import conversations
from annotator.timelines import STARTED_AT, USER_ID, Timelines

# Searched as text: PostgreSQL fails to look inside JSON that has a character its encoding lacks.
_AS_TEXT = cast(conversations.c.labels, Text)
_LABELS = select(*conversations.c["id", "labels"]).where(
    _AS_TEXT.contains(USER_ID) | _AS_TEXT.contains(STARTED_AT)
)


def read_timelines(
    connection: Connection, changes: Mapping[str, Mapping[str, str]] | None = None
) -> Timelines:
    """With `changes`, as it would be once these conversations had these further labels."""
    labels: dict[str, Mapping[str, str]] = dict(connection.execute(_LABELS).all())
    for key, own in (changes or {}).items():
        labels[key] = {**labels.get(key, {}), **own}
    return Timelines.of_labels(labels.items())


def anyone_returns(connection: Connection) -> bool:
    """Reads no further than the first person who has a second conversation."""
    seen = set()
    with connection.execute(_LABELS) as rows:
        for _, labels in rows:
            if person := labels.get(USER_ID, "").strip():
                if person in seen:
                    return True
                seen.add(person)
    return False
