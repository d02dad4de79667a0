"""Saving what raters do: once each, newest wins, and nothing that was valid is thrown away."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from annotator.accounts.actors import Actor
from annotator.accounts.permissions import writing
from annotator.errors import NotFoundError
from annotator.rating.changes import Change, is_acceptable
from annotator.rating.mask_versions import read_masks
from annotator.rating.raters import require_raters
from annotator.rubric import Rubric
from annotator.store.blind import Connection, history
from annotator.store.blind.answers import write_changes
from annotator.store.blind.assignments import read_asked, read_by_id, read_by_token
from annotator.store.blind.records import Assignment, BlindRound, LoggedChange
from annotator.store.database import Database
from annotator.store.events import record_event
from annotator.store.places import mark_unfinished
from annotator.store.shared_commits import SharedCommits

_Asked = Callable[[BlindRound], Rubric]


@dataclass(frozen=True)
class Receipt:
    """`outcomes` is by change id; `clock` is the time from which a browser stamps its changes.

    A change is `applied`, `stale` (a newer one stands), `held` for the lead, `discarded` by the
    lead, or `refused` as one that could never be stored. `masks` is as in `Queue`.
    """

    outcomes: dict[str, str]
    clock: int
    masks: str


@dataclass(frozen=True)
class _Sent:
    actor: Actor
    changes: Sequence[Change]
    link_works: bool


@dataclass(frozen=True)
class _Checked:
    """`accepted` gives each new, valid change the reason to hold it, if there is one."""

    rater_id: int
    clock: int
    accepted: dict[LoggedChange, str]
    other_outcomes: dict[str, str]


def save_changes(
    db: Database, actor: Actor, changes: Sequence[Change], *, link_works: bool = True
) -> Receipt:
    """Store the changes in one transaction. Sending one again has no further effect."""
    return _SAVES.submit(db, actor.id, _Sent(actor, changes, link_works))


def settle_held(db: Database, actor: Actor, rater_id: int, *, accept: bool) -> int:
    """Accept or discard every change kept from one rater, and return how many there were.

    An accepted change still gives way to anything that the rater has done since.
    """
    with writing(db, actor) as connection:
        held = history.read_held(connection, rater_id)
        if not held:
            raise NotFoundError("No scores from that rater are waiting for a decision.")
        outcomes = against_the_log(connection, held) if accept else dict.fromkeys(held, "discarded")
        _settle(connection, rater_id, outcomes)
        noticed = {each.assignment_id for each in held if each.field != "seconds"}
        history.note_decision(connection, noticed, "accepted" if accept else "discarded")
        action = "accepted late scores from" if accept else "discarded late scores from"
        record_event(connection, actor.id, action, person_id=rater_id, changes=len(held))
    return len(held)


def accept_returned(connection: Connection, rater_id: int) -> None:
    """What was held because an item had been taken from the rater counts once they have it back."""
    held = history.read_held(connection, rater_id)
    own = read_by_id(connection, rater_id, {each.assignment_id for each in held})
    back = {each.id for each in own if each.status == "pending" and each.round.status == "open"}
    if returned := [each for each in held if each.assignment_id in back]:
        _settle(connection, rater_id, against_the_log(connection, returned))


def _settle(connection: Connection, rater_id: int, outcomes: dict[LoggedChange, str]) -> None:
    own = read_by_id(connection, rater_id, {each.assignment_id for each in outcomes})
    _apply(connection, own, outcomes, cache(partial(read_asked, connection)))
    history.set_outcomes(connection, rater_id, outcomes)
    # Only what has been taken back can have ratings that do not count.
    for round_id in {each.round.id for each in own if each.status == "withdrawn"}:
        mark_unfinished(connection, round_id)


def _save(connection: Connection, batch: list[_Sent]) -> list[Receipt]:
    asked = cache(partial(read_asked, connection))
    raters = require_raters(connection, [(each.actor, each.link_works) for each in batch])
    latest = history.read_latest_stamps(connection, raters)
    arrived = [change for each in batch for change in each.changes]
    earlier = history.read_outcomes(connection, raters, {each.id for each in arrived})
    assigned = read_by_token(connection, {each.token for each in arrived})
    checked = [
        _check(sent, rater_id, history.clock_after(latest[rater_id]), earlier, assigned, asked)
        for sent, rater_id in zip(batch, raters, strict=True)
    ]
    holds = {change: hold for each in checked for change, hold in each.accepted.items()}
    outcomes = {change: "held" if hold else "applied" for change, hold in holds.items()}
    # The log needs reading only for a change that is older than something its rater has sent.
    overtaken = [
        change
        for each in checked
        for change, hold in each.accepted.items()
        if not hold and change.stamp < latest[each.rater_id]
    ]
    outcomes |= against_the_log(connection, overtaken)
    # Logged first: handing an item on must see who has just begun it.
    history.log_changes(
        connection,
        (
            (each.rater_id, change, outcomes[change], hold)
            for each in checked
            for change, hold in each.accepted.items()
        ),
    )
    for change in holds:
        if change.field == "note" and holds[change]:
            history.drop_held_drafts(connection, change)
    _apply(connection, assigned.values(), outcomes, asked)
    _, masks = read_masks(connection)
    return [
        Receipt(
            each.other_outcomes | {change.change_id: outcomes[change] for change in each.accepted},
            each.clock,
            masks,
        )
        for each in checked
    ]


_SAVES = SharedCommits(_save)


def _check(
    sent: _Sent,
    rater_id: int,
    clock: int,
    earlier: Mapping[tuple[int, str], str],
    assigned: Mapping[tuple[int, str], Assignment],
    asked: _Asked,
) -> _Checked:
    accepted, outcomes = {}, {}
    for change in {each.id: each for each in sent.changes}.values():
        assignment = assigned.get((rater_id, change.token))
        if outcome := earlier.get((rater_id, change.id)):
            outcomes[change.id] = outcome
        elif assignment and is_acceptable(change, assignment, asked(assignment.round)):
            accepted[_logged(change, assignment, clock)] = _hold(assignment, sent.link_works)
        else:
            outcomes[change.id] = "refused"
    return _Checked(rater_id, clock, accepted, outcomes)


def _logged(change: Change, assignment: Assignment, clock: int) -> LoggedChange:
    value = change.value
    if isinstance(value, str):
        # Half an emoji, left by a cut in the browser, cannot be stored as UTF-8.
        value = value.encode("utf-8", "replace").decode("utf-8").replace("\0", "\ufffd")
    # A stamp from the future would outrank everything that the rater does until then.
    stamp = clock if change.at is None else min(change.at, clock)
    return LoggedChange(
        change.id,
        assignment.id,
        assignment.items[change.turn],
        change.field,
        change.dimension,
        change.entry,
        value,
        stamp,
    )


def _hold(assignment: Assignment, link_works: bool) -> str:
    if not link_works:
        return "link_ended"
    if assignment.round.status != "open":
        return "round_not_open"
    return "reassigned" if assignment.status == "withdrawn" else ""


def against_the_log(connection: Connection, log: list[LoggedChange]) -> dict[LoggedChange, str]:
    """Whether each change is to be `applied`, or is `stale`."""
    applied = history.read_applied(connection, log) if log else []
    newest = {each.target: each.stamp for each in applied if each.field != "seconds"}
    return {each: "stale" if each.stamp < newest.get(each.target, 0) else "applied" for each in log}


def _apply(
    connection: Connection,
    assignments: Iterable[Assignment],
    outcomes: dict[LoggedChange, str],
    asked: _Asked,
) -> None:
    fresh = defaultdict(list)
    for change in sorted(outcomes, key=lambda each: each.stamp):
        if outcomes[change] == "applied":
            fresh[change.assignment_id].append(change)
    write_changes(
        connection, {each: fresh[each.id] for each in assignments if each.id in fresh}, asked
    )
