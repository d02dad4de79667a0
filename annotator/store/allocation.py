"""Keeping every item of a round with the raters that it needs.

This lies below the rater's side because a skip hands the item on in the same transaction.
"""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple, dataclass
from operator import add
from random import Random
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exists, func, select

from annotator.stats.allocation import Dealer, order_queue
from annotator.store import second_ratings
from annotator.store.clock import now
from annotator.store.lists import among
from annotator.store.literacy import Literacy, read_barred, read_round_literacy
from annotator.store.places import Places, mark_unfinished, read_places
from annotator.store.tables.corpus import conversations, turns
from annotator.store.tables.people import links, people
from annotator.store.tables.ratings import changes, ratings
from annotator.store.tables.rounds import assignments, round_items, round_raters, rounds
from annotator.transcript import WHOLE, Context

# The statuses of an assignment that count towards an item's raters.
LIVE = ("pending", "done")
# How many assignments a browser fetches ahead: some minutes of work without a connection.
AHEAD = {Context.IN_CONTEXT: 8, Context.WHOLE: 12, Context.ISOLATED: 30}

_JOINED = select(round_raters.c.round_id).filter_by(rater_id=bindparam("rater"))
_WORKED = select(round_items.c.round_id).join(assignments).filter_by(rater_id=bindparam("rater"))
_UNCLOSED = select(rounds.c.id).where(
    rounds.c.id.in_(_JOINED) | rounds.c.id.in_(_WORKED), rounds.c.status != "closed"
)


@dataclass(frozen=True)
class Handover:
    """`short` counts the items for which too few raters remain, vacant places included.

    `awaited` is how many vacant places of an enrolment link have work waiting for them.
    """

    assigned: int = 0
    short: int = 0
    awaited: int = 0

    def __add__(self, other: "Handover") -> "Handover":
        return Handover(*map(add, astuple(self), astuple(other)))


class Need(NamedTuple):
    """An item, and how many raters it is to have. The last two are set where people are sampled."""

    item: int
    raters: int
    seeded: bool
    conversation_id: str
    turn: int
    turn_count: int
    timeline: int | None = None
    visit: int | None = None


def hand_on(connection: Connection, assignment_id: int) -> None:
    """Call when an assignment was just skipped or declined, or taken up again after that."""
    query = (
        select(round_items.c.round_id).join(assignments).where(assignments.c.id == assignment_id)
    )
    fill_round(connection, connection.execute(query).scalar_one())


def review_second_ratings(connection: Connection, assignment_ids: Collection[int]) -> None:
    """Call when the scores of these assignments have changed, once their statuses are stored."""
    if assignment_ids:
        own = select(assignments.c.round_item_id).where(among(assignments.c.id, assignment_ids))
        items = among(round_items.c.id, connection.scalars(own).all())
        for round_id in sorted(second_ratings.review(connection, items, AHEAD)):
            fill_round(connection, round_id)


def fill_round(
    connection: Connection,
    round_id: int,
    *,
    even_out: bool = False,
    pinned: int | None = None,
    newcomer: int | None = None,
) -> Handover:
    """Give each item the raters it lacks, and free any it no longer needs who have not begun.

    Nobody is given or keeps an item that they cannot read. Nor is anyone given one that they
    skipped or declined. Such an item still counts towards their load, so leaving it never earns
    them another. With `even_out`, work that nobody has begun also moves from busier raters to
    others, but for the item `pinned`.

    A vacant place is dealt its share like a rater, under a number below zero, and that share is
    left waiting. So whoever takes a place, the `newcomer`, leaves work that the rest can finish.
    """
    barred = barred_in_round(connection, round_id)
    _take_back_barred(connection, barred)
    # An erasure can make another rating an item's first.
    second_ratings.review(connection, round_items.c.round_id == round_id, AHEAD)
    needs = _read_needs(connection, round_id)
    held = select(*assignments.c["round_item_id", "rater_id", "status"])
    rows = connection.execute(held.where(_in_round(round_id), assignments.c.kind == "main")).all()
    teams: dict[int, set[int]] = {need.item: set() for need in needs}
    lacking = {need.item: need.raters for need in needs}
    former = []
    for item, rater, status in rows:
        if status == "withdrawn":
            former.append((item, rater))
        else:
            teams[item].add(rater)
        lacking[item] -= status in LIVE
    seed = connection.scalar(select(rounds.c.random_seed).filter_by(id=round_id))
    random = Random(f"{seed}/allocation/{len(rows)}")
    messages = _seeded_messages(connection, needs)
    places = read_places(connection, round_id)
    vacant, limits = places or Places(0, {})
    if newcomer:
        # With fewer ratings left than places, a stand-in must not be given the last of them.
        vacant = min(vacant, sum(count for count in lacking.values() if count > 0) - 1)
    raters = available_raters(connection, round_id)
    reserves = {rater: limits[rater] for rater in raters if rater in limits and rater != newcomer}
    takers = [*range(-vacant, 0), *(rater for rater in raters if rater not in reserves)]
    timelines = _timelines(needs)
    dealer = Dealer(takers, teams, random, former, messages, reserves, barred, timelines)
    ahead = _ahead(connection, round_id, timelines)

    untouched = _untouched(connection, round_id) if even_out or min(lacking.values()) < 0 else []
    for item, rater in untouched:
        if lacking[item] < 0:
            lacking[item] += 1
            dealer.remove(item, rater)
    waiting = [need for need in needs if lacking[need.item] > 0]
    short = sum(
        len(dealer.add(need.item, lacking[need.item], ahead.get(need.item, ())))
        < lacking[need.item]
        for need in _like_with_like(waiting, messages, barred, random)
    )
    if even_out or barred:
        movable = _gains(teams, dealer.teams)
        for item, rater in untouched if even_out else ():
            if item != pinned and rater in dealer.teams[item]:
                movable[rater].append(item)
        dealer.even_out(movable)
    dealt = {item: {rater for rater in team if rater > 0} for item, team in dealer.teams.items()}
    assigned = _store_teams(connection, round_id, teams, dealt, random)
    if places:
        mark_unfinished(connection, round_id)
    return Handover(assigned, short, sum(dealer.loads[each] > 0 for each in range(-vacant, 0)))


def deal_batch(
    connection: Connection,
    round_id: int | None,
    raters: Collection[int],
    literacy: Literacy,
    needs: Sequence[Need],
    random_seed: int | None,
) -> tuple[list[set[int]], Random]:
    """A team for each of a batch's new items, and the generator with which to `store_batch` them.

    This only reads, so that raters who are saving need not wait for it. The items have no ids yet,
    and may be numbered in any way below zero.
    """
    held = select(*assignments.c["round_item_id", "rater_id", "status"]).filter_by(kind="main")
    rows = connection.execute(held.where(_in_round(round_id))).all() if round_id else []
    teams: defaultdict[int, set[int]] = defaultdict(set, {need.item: set() for need in needs})
    for item, rater, status in rows:
        if status != "withdrawn":
            teams[item].add(rater)
    random = Random(f"{random_seed}/allocation/{len(rows)}")
    messages = _seeded_messages(connection, needs)
    barred = read_barred(connection, literacy, {need.item: need.conversation_id for need in needs})
    timelines = _timelines(needs)
    barred = _for_whole_timelines(barred, timelines)
    dealer = Dealer(raters, teams, random, families=messages, barred=barred, timelines=timelines)
    for need in _like_with_like(needs, messages, barred, random):
        dealer.add(need.item, need.raters)
    if barred:
        # Someone who reads little can catch up only on what others were dealt first.
        dealer.even_out(_gains(teams, dealer.teams))
    return [dealer.teams[need.item] for need in needs], random


def store_batch(
    connection: Connection, round_id: int, teams: Mapping[int, set[int]], random: Random
) -> None:
    """Give out new items as dealt. What a rater can meanwhile no longer take goes to others."""
    available = set(available_raters(connection, round_id))
    barred = barred_in_round(connection, round_id)
    kept = {
        item: (team & available).difference(barred.get(item, ())) for item, team in teams.items()
    }
    _store_teams(connection, round_id, {item: set() for item in teams}, kept, random)
    if kept != teams:
        fill_round(connection, round_id)


def barred_in_round(connection: Connection, round_id: int) -> dict[int, frozenset[int]]:
    """For the round's items, the raters who cannot read them. Empty while nobody has said."""
    literacy = read_round_literacy(connection, round_id)
    if not literacy.declared:
        return {}
    needs = _read_needs(connection, round_id)
    barred = read_barred(connection, literacy, {need.item: need.conversation_id for need in needs})
    return _for_whole_timelines(barred, _timelines(needs))


def set_reads(connection: Connection, rater_id: int, codes: Collection[str] | None) -> Handover:
    """Store the languages that a rater reads, or None for not known, and deal their rounds anew."""
    reads = None if codes is None else sorted(codes)
    connection.execute(people.update().filter_by(id=rater_id).values(reads=reads))
    affected = unclosed_rounds(connection, rater_id)
    return sum((fill_round(connection, each, even_out=True) for each in affected), Handover())


def follow_languages(connection: Connection) -> None:
    """Call when conversations, or the practice, may now be in other languages than they were."""
    if connection.scalar(select(people.c.id).where(people.c.reads.is_not(None)).limit(1)):
        unclosed = select(rounds.c.id).where(rounds.c.status != "closed").order_by(rounds.c.id)
        for round_id in connection.scalars(unclosed).all():
            fill_round(connection, round_id)


def first_messages(
    connection: Connection, items: Collection[tuple[str, int]]
) -> dict[tuple[str, int], str]:
    """The user's message with which each (conversation, turn) begins.

    A seeded pair is two replies to one message, so a rater who met both would know it for one.
    """
    ids = {conversation for conversation, _ in items}
    query = select(*turns.c["conversation_id", "turn", "user_text"])
    rows = connection.execute(query.where(among(turns.c.conversation_id, ids)))
    said = {(conversation, turn): text for conversation, turn, text in rows}
    return {(conversation, turn): said[conversation, turn or 1] for conversation, turn in items}


def available_raters(connection: Connection, round_id: int) -> list[int]:
    """Those who may be given more of the round: active, not excluded, and with a working link."""
    working = exists().where(
        links.c.person_id == people.c.id, links.c.revoked_at.is_(None), links.c.expires_at > now()
    )
    query = (
        select(people.c.id)
        .join(round_raters)
        .where(round_raters.c.round_id == round_id, people.c.status == "active")
        .where(people.c.exclusion_reason.is_(None), working)
    )
    return sorted(connection.scalars(query))


def unclosed_rounds(connection: Connection, rater_id: int) -> list[int]:
    """The open and paused rounds that the rater is in, or has had work in."""
    return sorted(connection.scalars(_UNCLOSED, {"rater": rater_id}))


def take_back(connection: Connection, *which: ColumnElement[bool]) -> int:
    """Withdraw unfinished assignments. The rows stay, so that scores sent late are still kept."""
    # A spared one too, or it could yet come back to them.
    connection.execute(
        assignments.update().where(assignments.c.spared, *which).values(spared=False)
    )
    pending = assignments.update().where(assignments.c.status == "pending", *which)
    return connection.execute(pending.values(status="withdrawn")).rowcount


def enqueue(
    connection: Connection, round_id: int, gains: Mapping[int, Collection[int]], random: Random
) -> None:
    """Add items to the end of each rater's queue, shuffled, with any repeats that they lack."""
    asked = select(*rounds.c["repeats", "context"]).filter_by(id=round_id)
    wanted, context = connection.execute(asked).one()
    ids = [item for gained in gains.values() for item in gained]
    span = round_items.c.round_id == round_id, round_items.c.id.between(min(ids), max(ids))
    described = select(
        *round_items.c["id", "seeded", "conversation_id", "turn", "timeline", "visit"]
    )
    items = connection.execute(described.where(*span)).all()
    sampled = {item for item, seeded, *_ in items if not seeded}
    by_turn = items if context == Context.IN_CONTEXT else []
    places = {item: (name, turn) for item, _, name, turn, *_ in by_turn if turn != WHOLE}
    visits = {row.id: (row.timeline, row.visit) for row in items if row.visit}
    held = defaultdict(list)
    query = select(*assignments.c["id", "rater_id", "round_item_id", "kind", "status", "position"])
    for row in connection.execute(
        query.where(_in_round(round_id), assignments.c.rater_id.in_(gains))
    ):
        held[row.rater_id].append(row)
    new, returned = [], []
    for rater, gained in sorted(gains.items()):
        own = held[rater]
        former = {row.round_item_id: row.id for row in own if row.kind == "main"}
        repeated = sum(row.kind == "repeat" and row.status != "withdrawn" for row in own)
        queue = order_queue(
            gained,
            sampled.intersection(gained).difference(former),
            max(0, wanted - repeated),
            random,
            places,
            visits,
        )
        start = max((row.position for row in own), default=0) + 1
        for position, (item, again) in enumerate(queue, start):
            if item in former:
                returned.append({"key": former[item], "position": position})
            else:
                new.append(
                    {
                        "token": secrets.token_hex(16),
                        "round_item_id": item,
                        "rater_id": rater,
                        "position": position,
                        "kind": "repeat" if again else "main",
                    }
                )
    if returned:
        back = assignments.update().filter_by(id=bindparam("key"))
        connection.execute(back.values(status="pending", spared=False), returned)
    if new:
        connection.execute(assignments.insert(), new)


def _read_needs(connection: Connection, round_id: int) -> list[Need]:
    query = select(
        *round_items.c["id", "raters_needed", "seeded", "conversation_id", "turn"],
        conversations.c.turn_count,
        *round_items.c["timeline", "visit"],
    )
    query = query.join(conversations).where(round_items.c.round_id == round_id)
    return [Need._make(row) for row in connection.execute(query.order_by(round_items.c.id))]


def _timelines(needs: Sequence[Need]) -> list[list[int]]:
    """Each person's items, in order."""
    found = defaultdict(list)
    for need in sorted((each for each in needs if each.visit), key=lambda each: each.visit or 0):
        found[need.timeline].append(need.item)
    return list(found.values())


def _for_whole_timelines(
    barred: dict[int, frozenset[int]], timelines: Sequence[Sequence[int]]
) -> dict[int, frozenset[int]]:
    """A person's conversations are shown with each other, so a rater must read them all."""
    for timeline in timelines if barred else ():
        barred |= dict.fromkeys(timeline, frozenset().union(*(barred[item] for item in timeline)))
    return barred


def _ahead(
    connection: Connection, round_id: int, timelines: Sequence[Sequence[int]]
) -> dict[int, set[int]]:
    """For an item, the raters who have begun or left a later conversation of the same person."""
    if not timelines:
        return {}
    begun = exists().where(changes.c.assignment_id == assignments.c.id)
    query = select(*assignments.c["round_item_id", "rater_id"]).where(
        _in_round(round_id), begun | assignments.c.status.not_in(["pending", "withdrawn"])
    )
    seen, ahead = defaultdict(set), {}
    for item, rater in connection.execute(query):
        seen[item].add(rater)
    for timeline in timelines:
        later: set[int] = set()
        for item in reversed(timeline):
            ahead[item], later = later, later | seen[item]
    return ahead


def _seeded_messages(connection: Connection, needs: Sequence[Need]) -> dict[int, str]:
    seeded = {(need.conversation_id, need.turn): need.item for need in needs if need.seeded}
    return {seeded[key]: text for key, text in first_messages(connection, seeded).items()}


def _take_back_barred(connection: Connection, barred: Mapping[int, Collection[int]]) -> None:
    if not any(barred.values()):
        return
    waiting = select(*assignments.c["id", "round_item_id", "rater_id"]).where(
        assignments.c.round_item_id.between(min(barred), max(barred)),
        (assignments.c.status == "pending") | assignments.c.spared,
    )
    rows = connection.execute(waiting)
    if ids := [key for key, item, rater in rows if rater in barred.get(item, ())]:
        take_back(connection, among(assignments.c.id, ids))


def _like_with_like(
    needs: Sequence[Need],
    messages: Mapping[int, str],
    barred: Mapping[int, Collection[int]],
    random: Random,
) -> list[Need]:
    """Dealing like items together shares out the seeded ones and the long ones evenly too.

    Those with the fewest readers come first, so that the rest can even out the loads.
    """
    order = list(needs)
    random.shuffle(order)
    # A person's items follow one another, as if they were one long item.
    lengths: Counter[int | None] = Counter()
    for need in order:
        lengths[need.timeline] += need.turn_count
    first = {need.timeline: place for place, need in enumerate(order)}

    def length(need: Need) -> tuple[int, ...]:
        if need.visit is None:
            return (-need.turn_count,)
        return -lengths[need.timeline], first[need.timeline], need.visit

    return sorted(
        order,
        key=lambda need: (
            -len(barred.get(need.item, ())),
            (need.seeded, -need.raters, length(need), messages.get(need.item, "")),
        ),
    )


def _in_round(round_id: int) -> ColumnElement[bool]:
    return assignments.c.round_item_id.in_(select(round_items.c.id).filter_by(round_id=round_id))


def _gains(
    before: Mapping[int, set[int]], after: Mapping[int, set[int]]
) -> defaultdict[int, list[int]]:
    """Per rater, the items that they have in `after` alone."""
    gained = defaultdict(list)
    for item, team in after.items():
        for rater in team - before[item]:
            gained[rater].append(item)
    return gained


def _store_teams(
    connection: Connection,
    round_id: int,
    before: Mapping[int, set[int]],
    after: Mapping[int, set[int]],
    random: Random,
) -> int:
    for rater, lost in _gains(after, before).items():
        take_back(
            connection, assignments.c.rater_id == rater, among(assignments.c.round_item_id, lost)
        )
    _drop_orphaned_repeats(connection, round_id)
    gains = _gains(before, after)
    if gains:
        enqueue(connection, round_id, gains, random)
    return sum(map(len, gains.values()))


def _untouched(connection: Connection, round_id: int) -> list[tuple[int, int]]:
    """The (item, rater) pairs that are not begun and that no repeat depends on, newest first."""
    twin = assignments.alias()
    showings = select(func.count()).where(
        twin.c.round_item_id == assignments.c.round_item_id,
        twin.c.rater_id == assignments.c.rater_id,
    )
    query = select(assignments.c.round_item_id, assignments.c.rater_id).where(
        _in_round(round_id),
        assignments.c.status == "pending",
        showings.scalar_subquery() == 1,
        ~exists().where(changes.c.assignment_id == assignments.c.id),
        ~exists().where(ratings.c.assignment_id == assignments.c.id),
    )
    rows = connection.execute(query.order_by(assignments.c.id.desc()))
    return [(item, rater) for item, rater in rows]


def _drop_orphaned_repeats(connection: Connection, round_id: int) -> None:
    # Above all, an item left as distressing must not come round again.
    first = assignments.alias()
    given_up = exists().where(
        first.c.round_item_id == assignments.c.round_item_id,
        first.c.rater_id == assignments.c.rater_id,
        first.c.kind == "main",
        first.c.status.not_in(LIVE),
    )
    take_back(connection, _in_round(round_id), assignments.c.kind == "repeat", given_up)
