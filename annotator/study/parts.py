"""Which rated conversations are for developing a judge, and which are held out."""

import hashlib

from sqlalchemy import Connection, exists, select

from annotator.analysis.facts import SplitFacts
from annotator.store.tables.corpus import seeds
from annotator.store.tables.judging import held_out_looks, split_parts
from annotator.store.tables.ratings import ratings
from annotator.store.tables.scores import judges
from annotator.transcript import WHOLE


def read_rated_conversations(connection: Connection) -> set[str]:
    """Those with a score on an item that is not seeded."""
    seeded = exists().where(
        seeds.c.conversation_id == ratings.c.conversation_id,
        (seeds.c.turn == ratings.c.turn) | (seeds.c.turn == WHOLE) | (ratings.c.turn == WHOLE),
    )
    query = select(ratings.c.conversation_id).where(
        ratings.c.score.is_not(None), ratings.c.kind == "main", ~seeded
    )
    return set(connection.scalars(query.distinct()))


def read_split(connection: Connection) -> SplitFacts | None:
    """The stored split, and the conversations rated since.

    A latecomer's part follows from its id and the split's seed alone, so it never changes and
    owes nothing to its ratings. Its chance of being held out is the stored split's share.
    """
    stored = connection.execute(select(split_parts)).all()
    if not stored:
        return None
    random_seed = stored[0].random_seed
    held_out = {row.conversation_id: row.held_out for row in stored}
    share = sum(held_out.values()) / len(held_out)
    for late in read_rated_conversations(connection).difference(held_out):
        held_out[late] = draw(random_seed, late) < share
    looks = connection.execute(select(held_out_looks)).all()
    seen = {judge for look in looks for judge in (look.judge_id, look.baseline_id)} - {None}
    kinds = [look.kind for look in looks]
    return SplitFacts(
        random_seed=random_seed,
        development=tuple(sorted(key for key, held in held_out.items() if not held)),
        held_out=tuple(sorted(key for key, held in held_out.items() if held)),
        looks=kinds.count("figures"),
        browsed_disagreements="disagreements" in kinds,
        looked_at=tuple(
            sorted(connection.scalars(select(judges.c.name).where(judges.c.id.in_(seen))))
        ),
    )


def draw(random_seed: int, key: str) -> float:
    """A uniform number in [0, 1) that is the same on every machine and in every release."""
    digest = hashlib.sha256(f"{random_seed}:{key}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48
