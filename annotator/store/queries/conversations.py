"""Stored conversations as plain records."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, select

from annotator.errors import NotFoundError
from annotator.store.lists import among
from annotator.store.tables.corpus import conversations, turns
from annotator.transcript import Conversation, Turn, joined_details


def read_conversations(connection: Connection, ids: Collection[str]) -> dict[str, Conversation]:
    """Those of `ids` that exist, by id."""
    text, details = defaultdict(list), defaultdict(list)
    query = select(turns).where(among(turns.c.conversation_id, ids)).order_by(turns.c.turn)
    for row in connection.execute(query):
        text[row.conversation_id].append(Turn(row.turn, row.user_text, row.reply, row.prefill))
        details[row.conversation_id].append(row.details)
    found = {
        row.id: Conversation(
            row.id, tuple(text[row.id]), row.opening, row.labels, joined_details(details[row.id])
        )
        for row in connection.execute(select(conversations).where(among(conversations.c.id, ids)))
    }
    return dict(sorted(found.items()))


def read_conversation(connection: Connection, conversation_id: str) -> Conversation:
    found = read_conversations(connection, [conversation_id])
    if not found:
        raise NotFoundError(f"The study has no conversation '{conversation_id}'.")
    return found[conversation_id]
