"""Everything that a rater's browser is told. It starts empty, and names each field it gains."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import median

from annotator.accounts.actors import Actor
from annotator.rating import briefing, masking
from annotator.rating.practice import Practice, practice_due
from annotator.rating.raters import require_rater
from annotator.rubric import Dimension
from annotator.store.blind import Connection
from annotator.store.blind.answers import read_answers, read_recent_seconds
from annotator.store.blind.assignments import (
    read_by_token,
    read_open_rounds,
    read_stopped,
    read_texts,
    read_window,
)
from annotator.store.blind.history import has_held, read_clock
from annotator.store.blind.profiles import read_consent
from annotator.store.blind.records import Answer, Assignment, Round, Tally
from annotator.store.database import Database
from annotator.store.rubrics import read_rubric
from annotator.store.settings import load_settings
from annotator.transcript import Context, Conversation

# How many finished assignments a rater can go back to.
BEHIND = 5
# How many are fetched ahead: some minutes of work without a connection.
AHEAD = {Context.IN_CONTEXT: 8, Context.WHOLE: 12, Context.ISOLATED: 30}
# Fewer timed items than this say little about a rater's pace.
_ITEMS_FOR_A_PACE = 3


@dataclass(frozen=True)
class BlindAssignment:
    """`text` is masked, and None where the browser has it already.

    An isolated exchange is always called turn 1 here, since its place in the conversation would
    set a seeded item apart.
    """

    token: str
    status: str
    items: tuple[int, ...]
    answers: dict[int, Answer]
    text: Conversation | None


@dataclass(frozen=True)
class Queue:
    """The part of one round that is near the rater. `total` and `pending` count all of it."""

    round: int
    context: Context
    dimensions: tuple[Dimension, ...]
    total: int
    pending: int
    seconds_per_assignment: float | None
    practice: Practice | None
    assignments: tuple[BlindAssignment, ...]


@dataclass(frozen=True)
class Work:
    """`queue` is None before consent and without an open round. The counts span all open rounds.

    `paused` and `closed` say that such a round holds work which the rater had not finished, and
    `held` that changes of theirs await the lead's decision.
    """

    clock: int
    briefing: briefing.Briefing
    first_visit: bool
    consented: bool
    pending: int
    unrated: int
    paused: bool
    closed: bool
    held: bool
    queue: Queue | None


def read_work(db: Database, actor: Actor, *, near: str = "", have: Collection[str] = ()) -> Work:
    """`near` is the token that the rater is looking at, and keeps them in its round."""
    with db.read() as connection:
        rater_id = require_rater(connection, actor)
        told = load_settings(connection, briefing.KEY, briefing.Briefing)
        consent = read_consent(connection, rater_id)
        rounds = read_open_rounds(connection, rater_id)
        queue = None
        if rounds and consent == told.consent:
            here = read_by_token(connection, rater_id, [near]).values()
            choices = [each.round for each in here if each.round in rounds]
            choices += [each for each, tally in rounds.items() if tally.pending]
            asked = choices[0] if choices else list(rounds)[-1]
            queue = _queue(connection, rater_id, asked, rounds[asked], near, have)
        stopped = read_stopped(connection, rater_id)
        return Work(
            clock=read_clock(connection, rater_id),
            briefing=told,
            first_visit=consent is None,
            consented=consent == told.consent,
            pending=sum(tally.pending for tally in rounds.values()),
            unrated=sum(tally.unrated for tally in rounds.values()),
            paused="paused" in stopped,
            closed="closed" in stopped,
            held=has_held(connection, rater_id),
            queue=queue,
        )


def _queue(
    connection: Connection,
    rater_id: int,
    asked: Round,
    tally: Tally,
    near: str,
    have: Collection[str],
) -> Queue:
    rubric = read_rubric(connection, asked.rubric_version)
    practice = practice_due(connection, rater_id, asked) if tally.pending else None
    window: list[Assignment] = []
    if practice is None:
        ahead = AHEAD[asked.context]
        window = read_window(connection, rater_id, asked.id, behind=BEHIND, ahead=ahead, near=near)
    answers = read_answers(connection, [each.id for each in window])
    texts = read_texts(connection, [each.id for each in window if each.token not in have])
    masks = load_settings(connection, masking.KEY, masking.Masking)
    return Queue(
        round=asked.id,
        context=asked.context,
        dimensions=tuple(each for each in rubric.dimensions if each.key in asked.dimensions),
        total=tally.assignments,
        pending=tally.pending,
        seconds_per_assignment=_pace(connection, rater_id, asked, tally),
        practice=practice,
        assignments=tuple(
            _blind(each, answers[each.id], texts.get(each.id), masks) for each in window
        ),
    )


def _blind(
    assignment: Assignment,
    answers: dict[int, Answer],
    text: Conversation | None,
    masks: masking.Masking,
) -> BlindAssignment:
    text = text and masking.mask_conversation(text, masks)
    if text and assignment.round.context is Context.ISOLATED:
        [turn] = [each for each in text.turns if each.number == assignment.turn]
        text = Conversation(text.id, (replace(turn, number=1),))
    shown = {turn: number for number, turn in assignment.items.items()}
    return BlindAssignment(
        token=assignment.token,
        status=assignment.status,
        items=tuple(assignment.items),
        answers={shown[turn]: answer for turn, answer in answers.items()},
        text=text,
    )


def _pace(connection: Connection, rater_id: int, asked: Round, tally: Tally) -> float | None:
    seconds = read_recent_seconds(connection, rater_id, asked.id)
    if len(seconds) < _ITEMS_FOR_A_PACE:
        return None
    # The round's mean length stands for every conversation, lest the time left betray this one's.
    items = tally.turns_per_assignment + asked.conversation_scores
    return median(seconds) * (items if asked.context is Context.IN_CONTEXT else 1)
