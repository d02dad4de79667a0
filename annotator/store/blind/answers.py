"""A rater's own scores and notes: reading them back, and writing changes into them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection, Integer, bindparam, func, select

from annotator.store.allocation import LIVE, hand_on
from annotator.store.blind.records import Answer, Assignment, LoggedChange
from annotator.store.clock import now
from annotator.store.tables.people import people
from annotator.store.tables.ratings import ratings, responses
from annotator.store.tables.rounds import assignments, round_items, rounds

_EXTRAS = ("note", "quotation", "flagged", "recognised")
_RATED_BY = ("rater_id", "conversation_id", "round", "kind")
_DELETE_RATINGS = (
    ratings.delete()
    .filter_by(**{name: bindparam(name) for name in (*_RATED_BY, "turn")})
    .where(ratings.c.dimension.in_(bindparam("dimensions")))
)
_ID = bindparam("assignment", type_=Integer)
_PLACE = (
    select(
        assignments.c.id.label("assignment_id"),
        assignments.c.rater_id,
        assignments.c.kind,
        round_items.c.conversation_id,
        rounds.c.name.label("round"),
        rounds.c.context,
        rounds.c.rubric_version,
    )
    .select_from(assignments.join(round_items).join(rounds))
    .where(assignments.c.id == _ID)
)
_SECONDS = select(responses.c.turn, responses.c.active_seconds).filter_by(assignment_id=_ID)
_GIVEN = select(func.count()).where(ratings.c.assignment_id == _ID)
_INSERT_RATING, _INSERT_RESPONSE = ratings.insert(), responses.insert()


def read_answers(connection: Connection, ids: Collection[int]) -> dict[int, dict[int, Answer]]:
    """By assignment and turn. A repeat is its own assignment, so it starts empty."""
    found: dict[int, dict[int, Answer]] = {key: defaultdict(Answer) for key in ids}
    scores = select(ratings.c.assignment_id, ratings.c.turn, ratings.c.dimension, ratings.c.score)
    rows = connection.execute(scores.where(ratings.c.assignment_id.in_(ids))).all()
    for key, turn, dimension, score in rows:
        found[key][turn].scores[dimension] = None if score is None else int(score)
    extras = select(responses.c.assignment_id, responses.c.turn, *responses.c[_EXTRAS])
    for key, turn, *values in connection.execute(extras.where(responses.c.assignment_id.in_(ids))):
        found[key][turn] = replace(found[key][turn], **dict(zip(_EXTRAS, values, strict=True)))
    return {key: dict(answers) for key, answers in found.items()}


def read_recent_seconds(connection: Connection, rater_id: int, round_id: int) -> list[float]:
    """Active time on the rater's latest 40 items of the round."""
    query = (
        select(responses.c.active_seconds)
        .select_from(responses.join(assignments).join(round_items))
        .where(assignments.c.rater_id == rater_id, round_items.c.round_id == round_id)
        .where(responses.c.active_seconds > 0)
    )
    return list(connection.scalars(query.order_by(responses.c.started_at.desc()).limit(40)))


def write_changes(
    connection: Connection, assignment: Assignment, log: Sequence[LoggedChange]
) -> None:
    """Apply one assignment's changes, oldest first, and bring its status up to date."""
    leaving = [each for each in log if each.field in ("skipped", "declined")]
    scores = [each for each in log if each.field == "score"]
    _write_responses(connection, assignment, [each for each in log if each not in leaving])
    if scores:
        _write_scores(connection, assignment, scores)
    if (scores or leaving) and assignment.status != "withdrawn":
        _write_status(connection, assignment, leaving[-1] if leaving else None)


def _write_scores(connection: Connection, assignment: Assignment, log: list[LoggedChange]) -> None:
    place = connection.execute(_PLACE, {"assignment": assignment.id}).mappings().one()
    common = {**place, "updated_at": now()}
    rows = [
        {**common, "turn": each.turn, "dimension": each.dimension}
        | {"score": each.value, "entry": each.entry}
        for each in {each.target: each for each in log}.values()
    ]
    whose = {name: place[name] for name in _RATED_BY}
    for turn in {each.turn for each in log}:
        dimensions = [row["dimension"] for row in rows if row["turn"] == turn]
        connection.execute(_DELETE_RATINGS, {**whose, "turn": turn, "dimensions": dimensions})
    if kept := [row for row in rows if row["score"] is not None or row["entry"] != "chosen"]:
        connection.execute(_INSERT_RATING, kept)


def _write_responses(
    connection: Connection, assignment: Assignment, log: list[LoggedChange]
) -> None:
    rows = connection.execute(_SECONDS, {"assignment": assignment.id})
    stored: dict[int, float] = {row.turn: row.active_seconds for row in rows}
    for turn in dict.fromkeys(each.turn for each in log):
        own = [each for each in log if each.turn == turn]
        values = {str(each.field): each.value for each in own if each.field in _EXTRAS}
        seconds = sum(float(each.value or 0) for each in own if each.field == "seconds")
        row = {**values, "active_seconds": stored.get(turn, 0) + seconds}
        key = {"assignment_id": assignment.id, "turn": turn}
        if turn not in stored:
            connection.execute(_INSERT_RESPONSE, {**key, **row, "started_at": now()})
        elif values or seconds:
            connection.execute(responses.update().filter_by(**key).values(row))


def _write_status(
    connection: Connection, assignment: Assignment, leaving: LoggedChange | None
) -> None:
    given = connection.scalar(_GIVEN, {"assignment": assignment.id})
    own, reason = assignments.c.id == assignment.id, ""
    if given == len(assignment.items) * len(assignment.round.dimensions):
        status = "done"
    elif leaving is not None and leaving.value is not None:
        status, reason = leaving.field, str(leaving.value)
    elif leaving is not None or assignment.status == "done":
        # A lead may accept this from a rater who has left, for whom the item must not wait.
        standing = select(people.c.status).join(assignments).where(own)
        status = "pending" if connection.scalar(standing) == "active" else "withdrawn"
    else:
        return
    if status != assignment.status or leaving is not None:
        finished_at = None if status in ("pending", "withdrawn") else now()
        change = assignments.update().where(own)
        connection.execute(
            change.values(status=status, skip_reason=reason, finished_at=finished_at)
        )
    if (status in LIVE) != (assignment.status in LIVE):
        hand_on(connection, assignment.id)
