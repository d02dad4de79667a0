"""A rater's own scores and notes: reading them back, and writing changes into them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain

from sqlalchemy import Connection, bindparam, select

from annotator.rubric import Rubric
from annotator.store.allocation import LIVE, hand_on, review_second_ratings
from annotator.store.blind.records import Answer, Assignment, BlindRound, LoggedChange, score_of
from annotator.store.clock import now
from annotator.store.lists import among_given, insert_rows
from annotator.store.tables.people import people
from annotator.store.tables.ratings import ratings, responses
from annotator.store.tables.rounds import assignments, round_items, rounds

_Logs = Mapping[Assignment, Sequence[LoggedChange]]

_LEAVING = ("skipped", "declined")
_EXTRAS = ("note", "quotation", "flagged", "recognised")
_NO_EXTRAS = {name: getattr(Answer(), name) for name in _EXTRAS}
_SCORES = select(*ratings.c["assignment_id", "turn", "dimension", "score", "entry"]).where(
    among_given(ratings.c.assignment_id, "ids")
)
_RESPONSES = select(responses.c.assignment_id, responses.c.turn, *responses.c[_EXTRAS]).where(
    among_given(responses.c.assignment_id, "ids")
)
_RECENT_SECONDS = (
    select(responses.c.active_seconds)
    .select_from(responses.join(assignments).join(round_items))
    .where(assignments.c.rater_id == bindparam("rater"), responses.c.active_seconds > 0)
    .where(round_items.c.round_id == bindparam("round"))
    .order_by(responses.c.started_at.desc())
    .limit(40)
)
_STORED = select(*ratings.c["assignment_id", "turn", "dimension", "id"]).where(
    among_given(ratings.c.assignment_id, "ids")
)
_DELETE_RATINGS = ratings.delete().where(among_given(ratings.c.id, "ids"))
_PLACES = (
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
    .where(among_given(assignments.c.id, "ids"))
)
_SECONDS = select(*responses.c["assignment_id", "turn", "active_seconds"]).where(
    among_given(responses.c.assignment_id, "ids")
)
_UPDATE_RESPONSE = responses.update().filter_by(assignment_id=bindparam("of"), turn=bindparam("at"))
_UPDATE_ASSIGNMENT = assignments.update().filter_by(id=bindparam("of"))


def read_answers(connection: Connection, ids: Collection[int]) -> dict[int, dict[int, Answer]]:
    """By assignment and turn. A repeat is its own assignment, so it starts empty."""
    found: dict[int, dict[int, Answer]] = {key: defaultdict(Answer) for key in ids}
    chosen = {"ids": list(ids)}
    for key, turn, dimension, score, entry in connection.execute(_SCORES, chosen).all():
        found[key][turn].scores[dimension] = score_of(score, entry)
    for key, turn, *values in connection.execute(_RESPONSES, chosen).all():
        found[key][turn] = Answer(
            found[key][turn].scores, **dict(zip(_EXTRAS, values, strict=True))
        )
    return {key: dict(answers) for key, answers in found.items()}


def read_recent_seconds(connection: Connection, rater_id: int, round_id: int) -> list[float]:
    """Active time on the rater's latest 40 items of the round."""
    return list(connection.scalars(_RECENT_SECONDS, {"rater": rater_id, "round": round_id}))


def write_changes(
    connection: Connection, logs: _Logs, asked: Callable[[BlindRound], Rubric]
) -> None:
    """Apply each assignment's changes, oldest first, and bring its status up to date."""
    if not logs:
        return
    ids = {"ids": [each.id for each in logs]}
    _write_responses(connection, _only(logs, *_EXTRAS, "score", "seconds"), ids)
    given = _write_scores(connection, _only(logs, "score"), ids)
    leaving = {each: log[-1] for each, log in _only(logs, *_LEAVING).items()}
    statuses = {}
    for each in _only(logs, "score", *_LEAVING):
        if each.status != "withdrawn":
            complete = _is_complete(connection, each, given[each.id], asked(each.round))
            statuses[each] = _write_status(connection, each, complete, leaving.get(each))
    # Last, as it may withdraw an assignment whose status above would then be out of date.
    for assignment, status in statuses.items():
        if (status in LIVE) != (assignment.status in LIVE):
            hand_on(connection, assignment.id)
    finished = [each for each in _only(logs, "score") if statuses.get(each) == "done"]
    review_second_ratings(connection, [each.id for each in finished if each.round.may_end_early])


def _is_complete(connection: Connection, assignment: Assignment, given: int, asked: Rubric) -> bool:
    # Without branches the count of scores tells, which spares every save reading them back.
    if not any(each.ask_if for each in asked.dimensions):
        return given == len(assignment.items) * len(asked.questions)
    return assignment.is_complete(read_answers(connection, [assignment.id])[assignment.id], asked)


def _only(logs: _Logs, *fields: str) -> _Logs:
    chosen = {key: [each for each in log if each.field in fields] for key, log in logs.items()}
    return {key: log for key, log in chosen.items() if log}


def _write_scores(connection: Connection, logs: _Logs, ids: dict[str, list[int]]) -> Counter[int]:
    """How many scores each assignment of `ids` then has."""
    stored = {row[:3]: row.id for row in connection.execute(_STORED, ids).all()}
    latest = {
        (each.assignment_id, each.turn, each.dimension): each
        for each in chain.from_iterable(logs.values())
    }
    if replaced := [stored.pop(key) for key in latest if key in stored]:
        connection.execute(_DELETE_RATINGS, {"ids": replaced})
    new = [each for each in latest.values() if each.value is not None or each.entry != "chosen"]
    if new:
        places = {row.assignment_id: row._asdict() for row in connection.execute(_PLACES, ids)}
        moment = now()
        rows = [
            places[each.assignment_id]
            | {"turn": each.turn, "dimension": each.dimension, "updated_at": moment}
            | {"score": None if each.value is None else float(each.value), "entry": each.entry}
            for each in new
        ]
        insert_rows(connection, ratings, rows)
    return Counter([*(key for key, _, _ in stored), *(each.assignment_id for each in new)])


def _write_responses(connection: Connection, logs: _Logs, ids: dict[str, list[int]]) -> None:
    stored = {(key, turn): seconds for key, turn, seconds in connection.execute(_SECONDS, ids)}
    by_item = defaultdict(list)
    for change in chain.from_iterable(logs.values()):
        by_item[change.assignment_id, change.turn].append(change)
    new = []
    for item, own in by_item.items():
        values = {str(each.field): each.value for each in own if each.field in _EXTRAS}
        seconds = sum(float(each.value or 0) for each in own if each.field == "seconds")
        row = {**values, "active_seconds": stored.get(item, 0.0) + seconds}
        if item not in stored:
            key = {"assignment_id": item[0], "turn": item[1]}
            new.append({**_NO_EXTRAS, **key, **row, "started_at": now()})
        elif values or seconds:
            connection.execute(_UPDATE_RESPONSE, {"of": item[0], "at": item[1], **row})
    insert_rows(connection, responses, new)


def _write_status(
    connection: Connection, assignment: Assignment, complete: bool, leaving: LoggedChange | None
) -> str:
    own, reason = assignments.c.id == assignment.id, ""
    if complete:
        status = "done"
    elif leaving is not None and leaving.value is not None:
        status, reason = leaving.field, str(leaving.value)
    elif leaving is not None or assignment.status == "done":
        # A lead may accept this from a rater who has left, for whom the item must not wait.
        standing = select(people.c.status).join(assignments).where(own)
        status = "pending" if connection.scalar(standing) == "active" else "withdrawn"
    else:
        return assignment.status
    if status != assignment.status or leaving is not None:
        finished_at = None if status in ("pending", "withdrawn") else now()
        row = {"status": status, "skip_reason": reason, "finished_at": finished_at}
        connection.execute(_UPDATE_ASSIGNMENT, {"of": assignment.id, **row})
    return status
