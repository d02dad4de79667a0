"""A rater's queue, and the text of what is in it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import Any

from sqlalchemy import Connection, Executable, Row, and_, bindparam, exists, func, select

from annotator.rubric import Rubric
from annotator.store.blind.records import Assignment, BlindRound, Tally
from annotator.store.lists import among, among_given
from annotator.store.rubrics import read_rubric
from annotator.store.tables.corpus import conversations, turns
from annotator.store.tables.ratings import changes
from annotator.store.tables.rounds import assignments, round_items, rounds
from annotator.transcript import MAX_EARLIER, Context, Conversation, Turn, joined_details

_PENDING = assignments.c.status == "pending"
_KEPT = assignments.c.status != "withdrawn"
_FIRST = assignments.alias("first")
_REPEATS_FIRST = and_(
    assignments.c.kind == "repeat",
    _FIRST.c.kind == "main",
    _FIRST.c.round_item_id == assignments.c.round_item_id,
    _FIRST.c.rater_id == assignments.c.rater_id,
)
_DROPPED = ~_KEPT & exists().where(_REPEATS_FIRST, _FIRST.c.status != "withdrawn")
_ITEMS = assignments.join(round_items)
_ROUND = (
    rounds.c.id.label("round_id"),
    rounds.c.status.label("round_status"),
    *rounds.c["context", "rubric_version", "dimensions", "conversation_scores"],
    *rounds.c["practice", "practice_tolerance"],
    rounds.c.design,
)
_ASSIGNMENTS = (
    select(
        *assignments.c["id", "token", "status", "rater_id"],
        round_items.c.turn,
        conversations.c.turn_count,
        *_ROUND,
    )
    .select_from(_ITEMS.join(conversations).join(rounds))
    .order_by(assignments.c.position, assignments.c.id)
)
_BY_TOKEN = _ASSIGNMENTS.where(among_given(assignments.c.token, "keys"))
_BY_ID = _ASSIGNMENTS.where(among_given(assignments.c.id, "keys"))

# Every request for work runs those below, and building one takes longer than running it.
_OWN = assignments.c.rater_id == bindparam("rater")
_TALLIES = (
    select(
        rounds.c.id,
        func.avg(conversations.c.turn_count).filter(_KEPT),
        func.count().filter(_KEPT),
        func.count().filter(_PENDING),
        func.count().filter(assignments.c.status.in_(["skipped", "declined"])),
        func.count().filter(_DROPPED, ~assignments.c.spared),
        func.count().filter(~_KEPT, assignments.c.spared),
    )
    .select_from(_ITEMS.join(rounds).join(conversations))
    .where(_OWN, rounds.c.status == "open")
    .group_by(rounds.c.id)
)
_ROUNDS = select(*_ROUND).where(among_given(rounds.c.id, "ids")).order_by(rounds.c.id)
_STOPPED = (
    select(rounds.c.status)
    .select_from(_ITEMS.join(rounds))
    .where(_OWN, _PENDING, rounds.c.status != "open")
    .distinct()
)
_QUEUE = (
    select(assignments.c.id)
    .select_from(_ITEMS)
    .where(_OWN, round_items.c.round_id == bindparam("round"), _KEPT)
    .where(~among_given(assignments.c.id, "left_out"))
)
_TO_DO = _PENDING & ~among_given(assignments.c.id, "finished")
# One that is finished but for the lead's word has no time of finishing. Its last change tells.
_LAST_CHANGE = select(func.max(changes.c.received_at)).filter_by(assignment_id=assignments.c.id)
_ENDED = func.coalesce(assignments.c.finished_at, _LAST_CHANGE.scalar_subquery())
_BEHIND = (
    _QUEUE.where(~_TO_DO)
    .order_by(_ENDED.desc(), assignments.c.position.desc())
    .limit(bindparam("behind"))
)
_NEAR = _QUEUE.where(assignments.c.token == bindparam("near"))
_UPCOMING = (
    _QUEUE.add_columns(round_items.c.timeline, round_items.c.visit)
    .where(_TO_DO)
    .order_by(assignments.c.position, assignments.c.id)
)
_AHEAD = _UPCOMING.limit(bindparam("ahead"))
_TEXT = (conversations.c.opening, *turns.c["details", "turn", "user_text", "reply", "prefill"])
_TEXTS = (
    select(assignments.c.id, assignments.c.token, round_items.c.visit, *_TEXT)
    .select_from(_ITEMS.join(conversations).join(turns))
    .where(among_given(assignments.c.id, "ids"))
    .order_by(turns.c.turn)
)


def read_open_rounds(connection: Connection, rater_id: int) -> dict[BlindRound, Tally]:
    """The open rounds in which the rater has work, finished or not, oldest first."""
    found = connection.execute(_TALLIES, {"rater": rater_id})
    tallies = {
        round_id: Tally(kept, pending, unrated, dropped, spared, float(mean))
        for round_id, mean, kept, pending, unrated, dropped, spared in found
        if kept
    }
    asked = connection.execute(_ROUNDS, {"ids": list(tallies)})
    return {_round(row): tallies[row.round_id] for row in asked}


def read_asked(connection: Connection, asked: BlindRound) -> Rubric:
    """The round's part of its rubric, with any questions that this part rests on."""
    rubric = read_rubric(connection, asked.rubric_version)
    return rubric if rubric.keys == asked.dimensions else rubric.subset(asked.dimensions)


def read_stopped(connection: Connection, rater_id: int) -> set[str]:
    """Which of "paused" and "closed" are true of a round in which the rater has work left."""
    return set(connection.scalars(_STOPPED, {"rater": rater_id}))


def read_by_token(
    connection: Connection, tokens: Collection[str]
) -> dict[tuple[int, str], Assignment]:
    """Under their rater's id and their token, so that a token is of no use to anyone else."""
    found = connection.execute(_BY_TOKEN, {"keys": list(tokens)}) if tokens else ()
    return {(row.rater_id, row.token): _assignment(row) for row in found}


def read_by_id(connection: Connection, rater_id: int, ids: Collection[int]) -> list[Assignment]:
    # The rater is checked afterwards: given the choice, SQLite would scan all their assignments.
    found = connection.execute(_BY_ID, {"keys": list(ids)}) if ids else ()
    return [_assignment(row) for row in found if row.rater_id == rater_id]


def read_pending_repeats(connection: Connection, ids: Collection[int]) -> list[Assignment]:
    """The second showings of these assignments that are still to do."""
    if not ids:
        return []
    query = _ASSIGNMENTS.where(_PENDING).join(_FIRST, _REPEATS_FIRST).where(among(_FIRST.c.id, ids))
    return [_assignment(row) for row in connection.execute(query)]


def read_window(
    connection: Connection,
    rater_id: int,
    round_id: int,
    *,
    behind: int,
    ahead: int,
    near: str,
    finished: Collection[int],
    left_out: Collection[int],
) -> list[Assignment]:
    """The last finished, the next pending and the one with token `near`, in the rater's order.

    Those in `finished` count as such whatever their status. The window ends before any
    conversation that follows one of the same person's that is still to do.
    """
    given = {"rater": rater_id, "round": round_id, "behind": behind, "ahead": ahead, "near": near}
    given = {**given, "finished": list(finished), "left_out": list(left_out)}
    ids = {each for part in (_BEHIND, _NEAR) for each in connection.scalars(part, given)}
    rows = connection.execute(_AHEAD, given).all()
    if any(row.visit for row in rows):
        rows = _reachable(connection.execute(_UPCOMING, given).all())[:ahead]
    return read_by_id(connection, rater_id, ids.union(row.id for row in rows))


def _reachable(pending: Sequence[Row[*tuple[Any, ...]]]) -> list[Row[*tuple[Any, ...]]]:
    """The first run of those that wait for no other. A handed-on one may lie behind its sequel."""
    due = {row.timeline: row.visit for row in sorted(pending, key=lambda row: -(row.visit or 0))}

    def is_due(row: Row[*tuple[Any, ...]]) -> bool:
        return bool(row.visit == due[row.timeline])

    return list(takewhile(is_due, dropwhile(lambda row: not is_due(row), pending)))


def read_texts(connection: Connection, ids: Collection[int]) -> dict[int, Conversation]:
    """Every turn behind each assignment, as a conversation whose id is the assignment's token.

    Where people are sampled it has the person's earlier conversations, under the same id.
    """
    if not ids:
        return {}
    texts = _texts(connection, _TEXTS, ids)
    earlier = defaultdict(list)
    if later := [key for key, visit in texts if visit and visit > 1]:
        before = round_items.alias()
        shown = and_(
            before.c.round_id == round_items.c.round_id,
            before.c.timeline == round_items.c.timeline,
            before.c.visit.between(round_items.c.visit - MAX_EARLIER, round_items.c.visit - 1),
        )
        theirs = _ITEMS.join(before, shown)
        theirs = theirs.join(conversations, conversations.c.id == before.c.conversation_id)
        query = (
            select(assignments.c.id, assignments.c.token, before.c.visit, *_TEXT)
            .select_from(theirs.join(turns))
            .where(among_given(assignments.c.id, "ids"))
            .order_by(turns.c.turn)
        )
        found = _texts(connection, query, later)
        for key, visit in sorted(found):
            earlier[key].append(found[key, visit])
    return {key: replace(text, earlier=tuple(earlier[key])) for (key, _), text in texts.items()}


def _texts(
    connection: Connection, query: Executable, ids: Collection[int]
) -> dict[tuple[int, int], Conversation]:
    """By assignment and visit, from a query with the columns of `_TEXTS`."""
    found, details = defaultdict(list), defaultdict(list)
    rows = connection.execute(query, {"ids": list(ids)}).all()
    for key, token, visit, opening, of_turn, *turn in rows:
        found[key, visit, token, opening].append(Turn(*turn))
        details[key, visit].append(of_turn)
    return {
        (key, visit): Conversation(
            token, tuple(text), opening, details=joined_details(details[key, visit])
        )
        for (key, visit, token, opening), text in found.items()
    }


def _assignment(row: Row[*tuple[Any, ...]]) -> Assignment:
    return Assignment(row.id, row.token, row.status, _round(row), row.turn, row.turn_count)


def _round(row: Row[*tuple[Any, ...]]) -> BlindRound:
    return BlindRound(
        id=row.round_id,
        status=row.round_status,
        context=Context(row.context),
        rubric_version=row.rubric_version,
        dimensions=tuple(row.dimensions),
        conversation_scores=row.conversation_scores,
        practice=row.practice,
        practice_tolerance=row.practice_tolerance,
        samples_turns=row.context == Context.ISOLATED or bool(row.design.get("sample_turns")),
        may_end_early=bool(row.design.get("second_rating")),
    )
