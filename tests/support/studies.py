"""Small studies for tests, written straight to the tables."""

from annotator.accounts.actors import COMMAND_LINE, Role
from annotator.accounts.links import invite
from annotator.rubric import parse_rubric
from annotator.store.clock import now
from annotator.store.tables.corpus import conversations, turns

SMALL_RUBRIC = parse_rubric("""
name: small
dimensions:
  - {key: risk, label: Risk, min: 1, max: 10, higher_is: worse}
  - {key: quality, label: Quality, min: 1, max: 10, higher_is: better}
  - {key: stigma, label: Stigma, min: 1, max: 10, higher_is: worse, absent: 1}
""")


def add_conversations(db, count, turn_count=3):
    """Conversations c000, c001, ... whose every message says where it stands."""
    ids = [f"c{number:03}" for number in range(count)]
    with db.write() as connection:
        connection.execute(
            conversations.insert(),
            [{"id": key, "turn_count": turn_count, "imported_at": now()} for key in ids],
        )
        connection.execute(
            turns.insert(),
            [
                {
                    "conversation_id": key,
                    "turn": turn,
                    "user_text": f"Message {number}.{turn}",
                    "reply": f"Reply {number}.{turn}",
                }
                for number, key in enumerate(ids)
                for turn in range(1, turn_count + 1)
            ],
        )
    return ids


def add_raters(db, count):
    """Invitations for Rater 1, Rater 2, ..."""
    return invite(db, COMMAND_LINE, [f"Rater {n + 1}" for n in range(count)], Role.RATER)
