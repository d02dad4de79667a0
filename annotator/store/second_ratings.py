"""Sparing an item its second rating where none is needed.

Every item is dealt to two raters at the start. When the first to finish finds it harmless, as the
judge did, a lot decides whether the other still rates it. Taking work away, where the alternative
is to add it, means that nothing reaches a rater late or out of order for having been found risky.

An item's `second_rating_probability` is empty until then. It becomes 1 where the second rating is
certain, and otherwise the lot's share, whichever way the lot fell.
"""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, func, or_, select

from annotator.rubric import NOT_APPLICABLE
from annotator.store.lists import among
from annotator.store.tables.ratings import changes, ratings, responses
from annotator.store.tables.rounds import assignments, round_items, rounds
from annotator.transcript import Context

# A rater who reopens finished work pushes what their browser holds further down the queue.
_SLACK = 2

_CHANCE = round_items.c.second_rating_probability
_Found = Row[*tuple[Any, ...]]


def review(
    connection: Connection, which: ColumnElement[bool], ahead: Mapping[Context, int]
) -> set[int]:
    """Bring the round items `which` up to date. Returns the rounds in which one now lacks a rater.

    A high first score makes the second rating certain for good, also where it comes as a change
    after the lot. The second rater's scores decide nothing, or the chance would not be true.
    `ahead` is how many assignments a browser fetches in advance.
    """
    rules = {
        key: design["second_rating"]
        for key, design in connection.execute(select(rounds.c.id, rounds.c.design))
        if design.get("second_rating")
    }
    open_to_lot = (which, among(rounds.c.id, rules), or_(_CHANCE.is_(None), _CHANCE < 1))
    started = select(func.min(responses.c.started_at)).filter_by(assignment_id=assignments.c.id)
    finished = connection.execute(
        select(assignments.c.id.label("first"), round_items, *rounds.c["context", "random_seed"])
        .select_from(assignments.join(round_items).join(rounds))
        .where(*open_to_lot, assignments.c.kind == "main", assignments.c.status == "done")
        .order_by(started.scalar_subquery().desc(), assignments.c.id.desc())
    )
    items = {row.id: row for row in finished}.values()
    if not items:
        return set()
    given = defaultdict(list)
    scores = select(*ratings.c["assignment_id", "dimension", "score"])
    scores = scores.select_from(ratings.join(assignments).join(round_items).join(rounds))
    scores = scores.where(*open_to_lot, ratings.c.entry != NOT_APPLICABLE)
    for assignment, dimension, score in connection.execute(scores):
        given[assignment].append((dimension, score))

    short = set()
    for item in items:
        harmless, share = rules[item.round_id]["harmless"], rules[item.round_id]["share"]
        undecided = item.second_rating_probability is None
        high = any(
            score is None or not harmless[key][0] <= score <= harmless[key][1]
            for key, score in given[item.first]
            if key in harmless
        )
        if high or (
            undecided and _is_in_other_hands(connection, item, ahead[Context(item.context)])
        ):
            if not _keep_second(connection, item):
                short.add(item.round_id)
        elif undecided:
            _draw_lot(connection, item, share)
    return short


def _is_in_other_hands(connection: Connection, item: _Found, ahead: int) -> bool:
    """Whether another rater has begun it, may hold it in their browser, or is to meet it twice."""
    before, its_item = assignments.alias(), round_items.alias()
    place = (
        select(func.count())
        .select_from(before.join(its_item))
        .where(before.c.rater_id == assignments.c.rater_id, before.c.status == "pending")
        .where(its_item.c.round_id == item.round_id, before.c.position < assignments.c.position)
    )
    near = place.scalar_subquery() < ahead + _SLACK
    others = select(assignments.c.id).where(
        assignments.c.round_item_id == item.id,
        assignments.c.rater_id != _rater_of(item.first),
        exists().where(changes.c.assignment_id == assignments.c.id)
        | ((assignments.c.status == "pending") & (near | (assignments.c.kind == "repeat"))),
    )
    return connection.scalar(others.limit(1)) is not None


def _rater_of(assignment_id: int) -> ColumnElement[int]:
    own = assignments.alias()
    return select(own.c.rater_id).where(own.c.id == assignment_id).scalar_subquery()


def _keep_second(connection: Connection, item: _Found) -> bool:
    """False if the item is left without its second rater."""
    certain = round_items.update().filter_by(id=item.id)
    connection.execute(certain.values(second_rating_probability=1, raters_needed=2))
    if item.raters_needed == 2:
        return True
    # Back in its old place, where the rater's total had never ceased to count it.
    spared = assignments.update().filter_by(round_item_id=item.id, spared=True)
    return connection.execute(spared.values(status="pending", spared=False)).rowcount > 0


def _draw_lot(connection: Connection, item: _Found, share: float) -> None:
    lot = Random(f"{item.random_seed}/second/{item.conversation_id}/{item.turn}")
    needed = 2 if lot.random() < share else 1
    drawn = round_items.update().filter_by(id=item.id)
    connection.execute(drawn.values(second_rating_probability=share, raters_needed=needed))
    if needed == 1:
        waiting = assignments.update().filter_by(
            round_item_id=item.id, kind="main", status="pending"
        )
        connection.execute(waiting.values(status="withdrawn", spared=True))
