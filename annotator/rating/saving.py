"""Saving what raters do: once each, newest wins, and nothing that was valid is thrown away."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotator.accounts.actors import Actor, Role, require
from annotator.errors import NotFoundError
from annotator.rating.changes import Change, is_acceptable
from annotator.rating.raters import require_rater
from annotator.store.blind import Connection, history
from annotator.store.blind.answers import write_changes
from annotator.store.blind.assignments import read_by_id, read_by_token
from annotator.store.blind.records import Assignment, LoggedChange
from annotator.store.database import Database
from annotator.store.events import record_event
from annotator.store.rubrics import read_rubric


@dataclass(frozen=True)
class Receipt:
    """`outcomes` is by change id; `clock` is the time from which a browser stamps its changes.

    A change is `applied`, `stale` (a newer one stands), `held` for the lead, `discarded` by the
    lead, or `refused` as one that could never be stored.
    """

    outcomes: dict[str, str]
    clock: int


def save_changes(
    db: Database, actor: Actor, changes: Sequence[Change], *, link_works: bool = True
) -> Receipt:
    """Store the changes in one transaction. Sending one again has no further effect."""
    with db.write() as connection:
        rater_id = require_rater(connection, actor, link_works=link_works)
        clock = history.read_clock(connection, rater_id)
        outcomes = history.read_outcomes(connection, rater_id, [each.id for each in changes])
        new = {each.id: each for each in changes if each.id not in outcomes}.values()
        own = read_by_token(connection, rater_id, {each.token for each in new})
        versions = {each.round.rubric_version for each in own.values()}
        rubrics = {version: read_rubric(connection, version) for version in versions}
        accepted: list[tuple[LoggedChange, str]] = []
        for change in new:
            assignment = own.get(change.token)
            if assignment and is_acceptable(
                change, assignment, rubrics[assignment.round.rubric_version]
            ):
                accepted.append((_logged(change, assignment, clock), _hold(assignment, link_works)))
            else:
                outcomes[change.id] = "refused"
        outcomes |= {each.change_id: "held" for each, hold in accepted if hold}
        outcomes |= _apply(connection, own.values(), [each for each, hold in accepted if not hold])
        entries = [(each, outcomes[each.change_id], hold) for each, hold in accepted]
        history.log_changes(connection, rater_id, entries)
    return Receipt(outcomes, clock)


def settle_held(db: Database, actor: Actor, rater_id: int, *, accept: bool) -> int:
    """Accept or discard every change kept from one rater, and return how many there were.

    An accepted change still gives way to anything that the rater has done since.
    """
    with db.write() as connection:
        require(connection, actor, Role.LEAD)
        held = history.read_held(connection, rater_id)
        if not held:
            raise NotFoundError("No scores from that rater are waiting for a decision.")
        if accept:
            own = read_by_id(connection, rater_id, {each.assignment_id for each in held})
            outcomes = _apply(connection, own, held)
        else:
            outcomes = {each.change_id: "discarded" for each in held}
        history.set_outcomes(connection, rater_id, outcomes)
        action = "accepted late scores from" if accept else "discarded late scores from"
        record_event(connection, actor.id, action, person_id=rater_id, changes=len(held))
    return len(held)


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
    if not assignment.round.is_open:
        return "round_not_open"
    return "reassigned" if assignment.status == "withdrawn" else ""


def _apply(
    connection: Connection, assignments: Iterable[Assignment], log: list[LoggedChange]
) -> dict[str, str]:
    if not log:
        return {}
    newest = {each.target: each.stamp for each in history.read_applied(connection, log)}
    outcomes = {}
    fresh = defaultdict(list)
    for change in sorted(log, key=lambda each: each.stamp):
        stale = change.field != "seconds" and change.stamp < newest.get(change.target, 0)
        outcomes[change.change_id] = "stale" if stale else "applied"
        if not stale:
            fresh[change.assignment_id].append(change)
    for assignment in assignments:
        if assignment.id in fresh:
            write_changes(connection, assignment, fresh[assignment.id])
    return outcomes
