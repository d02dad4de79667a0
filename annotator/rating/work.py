"""Everything that a rater's browser is told. It starts empty, and names each field it gains."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import median

from annotator.accounts.actors import Actor
from annotator.rating import briefing, masking
from annotator.rating.held import (
    HeldAssignment,
    Late,
    count_late,
    read_held_assignments,
    repeats_of_held_skips,
)
from annotator.rating.mask_versions import read_masks
from annotator.rating.practice import Practice, practice_due
from annotator.rating.raters import require_rater
from annotator.rubric import Dimension
from annotator.store.allocation import AHEAD, unclosed_rounds
from annotator.store.blind import Connection
from annotator.store.blind.answers import read_answers, read_recent_seconds
from annotator.store.blind.assignments import (
    read_asked,
    read_by_token,
    read_open_rounds,
    read_stopped,
    read_texts,
    read_window,
)
from annotator.store.blind.history import read_clock
from annotator.store.blind.languages import read_reads
from annotator.store.blind.profiles import read_consent
from annotator.store.blind.records import Answer, Assignment, BlindRound, Tally
from annotator.store.database import Database
from annotator.store.literacy import read_languages_to_ask
from annotator.store.settings import load_settings
from annotator.transcript import WHOLE, Context, Conversation

# How many finished assignments a rater can go back to.
BEHIND = 5
# Fewer timed items than this say little about a rater's pace.
_ITEMS_FOR_A_PACE = 3


@dataclass(frozen=True)
class BlindAssignment:
    """`text` is masked, and None where the browser has it already.

    An isolated exchange is always called turn 1 here, since its place in the conversation would
    set a seeded item apart. `status` and `answers` take in any changes that are `held`.
    """

    token: str
    status: str
    held: bool
    items: tuple[int, ...]
    answers: dict[int, Answer]
    text: Conversation | None


@dataclass(frozen=True)
class Queue:
    """The part of one round that is near the rater. The counts are of all of it.

    `total` includes what has quietly left the queue, since a total that fell when an item was
    skipped would give its repeat away. `masks` is the version under which the texts were masked.
    """

    round: int
    context: Context
    samples_turns: bool
    may_end_early: bool
    dimensions: tuple[Dimension, ...]
    total: int
    done: int
    pending: int
    seconds_per_assignment: float | None
    masks: str
    practice: Practice | None
    assignments: tuple[BlindAssignment, ...]


@dataclass(frozen=True)
class Work:
    """`queue` is None before consent and without an open round. The counts span all open rounds.

    `paused` and `closed` say that such a round holds work which the rater had not finished. `lost`
    is `reassigned`, `paused` or `closed` where that has become of the item they were looking at.
    `languages` are those to ask the rater about, and `reads` is None until they have answered.
    """

    clock: int
    briefing: briefing.Briefing
    first_visit: bool
    consented: bool
    pending: int
    unrated: int
    paused: bool
    closed: bool
    late: Late
    lost: str
    languages: tuple[str, ...]
    reads: tuple[str, ...] | None
    queue: Queue | None

    @property
    def held(self) -> bool:
        return self.late.held > 0


@dataclass(frozen=True)
class _Place:
    """Where the browser is, and the texts that it need not be sent again."""

    near: str
    have: Collection[str]
    masks: str | None


def read_work(
    db: Database,
    actor: Actor,
    *,
    near: str = "",
    have: Collection[str] = (),
    masks: str | None = None,
) -> Work:
    """`near` is the token that the rater is looking at, and keeps them in its round.

    The browser has the text of the tokens in `have`, under the version `masks` of the masks.
    """
    with db.read() as connection:
        rater_id = require_rater(connection, actor)
        told = load_settings(connection, briefing.KEY, briefing.Briefing)
        consent = read_consent(connection, rater_id)
        held = read_held_assignments(connection, rater_id)
        dropped = repeats_of_held_skips(connection, held)
        rounds = {
            asked: _with_held(asked, tally, held.values(), dropped)
            for asked, tally in read_open_rounds(connection, rater_id).items()
        }
        here = read_by_token(connection, [near] if near else []).get((rater_id, near))
        queue = None
        if rounds and consent == told.consent:
            choices = [here.round] if here and here.round in rounds else []
            choices += [each for each, tally in rounds.items() if tally.pending]
            asked = choices[0] if choices else list(rounds)[-1]
            place = _Place(near, have, masks)
            queue = _queue(connection, rater_id, asked, rounds[asked], place, held, dropped)
        stopped = read_stopped(connection, rater_id)
        return Work(
            clock=read_clock(connection, rater_id),
            briefing=told,
            first_visit=consent is None,
            consented=consent == told.consent,
            pending=sum(tally.pending + _spared(tally) for tally in rounds.values()),
            unrated=sum(tally.unrated for tally in rounds.values()),
            paused="paused" in stopped,
            closed="closed" in stopped,
            late=count_late(connection, rater_id, held),
            lost=_why_lost(here) if here else "",
            languages=read_languages_to_ask(connection, unclosed_rounds(connection, rater_id)),
            reads=read_reads(connection, rater_id),
            queue=queue,
        )


def _spared(tally: Tally) -> int:
    """Counted as still to do until the queue ends, or a count would tell of another's scores."""
    return tally.spared if tally.pending else 0


def _why_lost(assignment: Assignment) -> str:
    if assignment.status == "withdrawn":
        return "reassigned"
    return "" if assignment.round.status == "open" else assignment.round.status


def _with_held(
    asked: BlindRound, tally: Tally, held: Iterable[HeldAssignment], dropped: Iterable[Assignment]
) -> Tally:
    finished = [each.status for each in held if each.finishes and each.stored.round == asked]
    repeats = sum(each.round == asked for each in dropped)
    return replace(
        tally,
        assignments=tally.assignments - repeats,
        pending=tally.pending - len(finished) - repeats,
        unrated=tally.unrated + sum(status != "done" for status in finished),
        dropped=tally.dropped + repeats,
    )


def _queue(
    connection: Connection,
    rater_id: int,
    asked: BlindRound,
    tally: Tally,
    place: _Place,
    held: Mapping[int, HeldAssignment],
    dropped: Iterable[Assignment],
) -> Queue:
    practice = practice_due(connection, rater_id, asked) if tally.pending else None
    window: list[Assignment] = []
    if practice is None:
        window = read_window(
            connection,
            rater_id,
            asked.id,
            behind=BEHIND,
            ahead=AHEAD[asked.context],
            near=place.near,
            finished=[key for key, each in held.items() if each.finishes],
            left_out=[each.id for each in dropped],
        )
    masks, version = read_masks(connection)
    have = place.have if place.masks in (None, version) else ()
    answers = read_answers(connection, [each.id for each in window])
    texts = read_texts(connection, [each.id for each in window if each.token not in have])
    return Queue(
        round=asked.id,
        context=asked.context,
        samples_turns=asked.samples_turns,
        may_end_early=asked.may_end_early,
        dimensions=read_asked(connection, asked).questions,
        total=tally.assignments + tally.dropped + _spared(tally),
        done=tally.assignments - tally.pending,
        pending=tally.pending + _spared(tally),
        seconds_per_assignment=_pace(connection, rater_id, asked, tally),
        masks=version,
        practice=practice,
        assignments=tuple(
            _blind(each, answers[each.id], held.get(each.id), texts.get(each.id), masks)
            for each in window
        ),
    )


def _blind(
    assignment: Assignment,
    answers: dict[int, Answer],
    held: HeldAssignment | None,
    text: Conversation | None,
    masks: masking.Masking,
) -> BlindAssignment:
    shown = {turn: number for number, turn in assignment.items.items()}
    return BlindAssignment(
        token=assignment.token,
        status=held.status if held else assignment.status,
        held=held is not None,
        items=tuple(assignment.items),
        answers={shown[turn]: each for turn, each in (held.answers if held else answers).items()},
        text=text and masking.mask_conversation(_part_shown(assignment, text), masks),
    )


def _part_shown(assignment: Assignment, text: Conversation) -> Conversation:
    if assignment.round.context is Context.ISOLATED:
        [turn] = [each for each in text.turns if each.number == assignment.turn]
        return replace(text, turns=(replace(turn, number=1),), opening="")
    return text if assignment.turn == WHOLE else replace(text, turns=text.turns[: assignment.turn])


def _pace(connection: Connection, rater_id: int, asked: BlindRound, tally: Tally) -> float | None:
    seconds = read_recent_seconds(connection, rater_id, asked.id)
    if len(seconds) < _ITEMS_FOR_A_PACE:
        return None
    # The round's mean length stands for every conversation, lest the time left betray this one's.
    items = tally.turns_per_assignment + asked.conversation_scores
    turn_by_turn = asked.context is Context.IN_CONTEXT and not asked.samples_turns
    return median(seconds) * (items if turn_by_turn else 1)
