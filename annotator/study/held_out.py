"""The held-out part: which conversations it has, whose scores on it are withheld, and the looks.

A judge tuned here keeps its scores on held-out conversations from everyone until a look at them is
logged. Whatever shows judge scores, or anything worked out from them, reads `shown_scores`.
"""

import hashlib
from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import Connection, FromClause, exists, func, select

from annotator.accounts.actors import Actor
from annotator.accounts.permissions import Permission, reading, writing
from annotator.analysis.provenance import SplitFacts
from annotator.errors import ConflictError, NotFoundError
from annotator.store.clock import now
from annotator.store.database import Database
from annotator.store.events import record_event
from annotator.store.lists import among
from annotator.store.queries.timelines import read_timelines
from annotator.store.tables.corpus import seeds
from annotator.store.tables.judging import held_out_looks, split_parts
from annotator.store.tables.ratings import ratings
from annotator.store.tables.scores import judge_scores, judges
from annotator.store.tables.study import events
from annotator.timelines import Timelines
from annotator.transcript import WHOLE
from annotator.wording import counted

SHARES = (0.2, 0.8)
"""The least and the most that a split may hold out."""
_CHECKED = "checked a judge"


def shown_scores(connection: Connection, looking_at: Collection[str] = ()) -> FromClause:
    """The table of judge scores, less those that are withheld.

    Whoever is `looking_at` judges must `record_look` before showing anything of theirs.
    """
    names = [name for name in withheld_judges(connection) if name not in looking_at]
    if not names:
        return judge_scores
    hidden = judge_scores.c.judge_id.in_(select(judges.c.id).where(judges.c.name.in_(names)))
    held_out = among(judge_scores.c.conversation_id, required(read_split(connection)).held_out)
    return select(judge_scores).where(~(hidden & held_out)).subquery()


def withheld_judges(connection: Connection) -> tuple[str, ...]:
    """The tuned judges that have scored held-out conversations, and have not been looked at."""
    query = select(judges.c.name).where(judges.c.tuned).order_by(judges.c.id)
    tuned = connection.scalars(query).all()
    split = read_split(connection) if tuned else None
    return tuple(
        name
        for name in tuned
        if split and name not in split.looked_at and _scored_held_out(connection, split, name)
    )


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

    A latecomer goes where its person is. Otherwise its part follows from its id, or its person's,
    and the split's seed alone, so it never changes and owes nothing to its ratings. Its chance of
    being held out is the stored split's share. The parts never share a person.
    """
    stored = connection.execute(select(split_parts)).all()
    if not stored:
        return None
    random_seed = stored[0].random_seed
    held_out = {row.conversation_id: row.held_out for row in stored}
    share = sum(held_out.values()) / len(held_out)
    timelines = read_timelines(connection)
    if timelines.anyone_returns:
        share = min(max(share, SHARES[0]), SHARES[1])
    person_of = timelines.person_of if all(row.by_person for row in stored) else {}
    placed = {person_of[key]: held for key, held in held_out.items() if key in person_of}
    for late in read_rated_conversations(connection).difference(held_out):
        person = person_of.get(late, "")
        held_out[late] = placed.get(person, draw(random_seed, person or late) < share)
    looks = connection.execute(select(held_out_looks)).all()
    seen = {judge for look in looks for judge in (look.judge_id, look.baseline_id)} - {None}
    kinds = [look.kind for look in looks]
    split = SplitFacts(
        random_seed=random_seed,
        development=tuple(sorted(key for key, held in held_out.items() if not held)),
        held_out=tuple(sorted(key for key, held in held_out.items() if held)),
        looks=kinds.count("figures"),
        checks=kinds.count("check"),
        browsed_disagreements="disagreements" in kinds,
        looked_at=tuple(
            sorted(connection.scalars(select(judges.c.name).where(judges.c.id.in_(seen))))
        ),
    )
    return without_shared_people(split, timelines)


def without_shared_people(split: SplitFacts, timelines: Timelines) -> SplitFacts:
    """Someone found to be in both parts goes wholly to development, as a judge may know them."""
    known = set(map(timelines.cluster_of, split.development))
    moved = {key for key in split.held_out if timelines.cluster_of(key) in known}
    return split.model_copy(
        update={
            "development": tuple(sorted(moved.union(split.development))),
            "held_out": tuple(key for key in split.held_out if key not in moved),
        }
    )


def read_out_of_bounds(connection: Connection) -> set[str]:
    """What must not guide an edit: the held-out part, and all else that its people said."""
    if (split := read_split(connection)) is None:
        return set()
    timelines = read_timelines(connection)
    people = {timelines.person_of.get(key) for key in split.held_out}
    return {key for key, who in timelines.person_of.items() if who in people}.union(split.held_out)


def keep_split(connection: Connection, tuned_since: datetime | None = None) -> None:
    """Call before any `user_id` changes, so that nothing that a judge was tuned on is held out.

    The parts are stored as they stand only if a judge has been tuned, and `tuned_since` then.
    Otherwise putting a wrong `user_id` right also puts the split right.
    """
    tuned = exists().where(judges.c.tuned)
    if tuned_since:
        tuned = tuned.where(judges.c.created_at >= tuned_since)
    if connection.scalar(select(tuned)) and (split := read_split(connection)):
        connection.execute(split_parts.delete())
        store_split(connection, split.development, split.held_out, split.random_seed)
    connection.execute(split_parts.update().values(by_person=True))


def store_split(
    connection: Connection, development: Iterable[str], held_out: Iterable[str], random_seed: int
) -> None:
    parts = dict.fromkeys(development, False) | dict.fromkeys(held_out, True)
    rows = [{"conversation_id": key, "held_out": parts[key]} for key in sorted(parts)]
    connection.execute(split_parts.insert().values(random_seed=random_seed), rows)


def draw(random_seed: int, key: str) -> float:
    """A uniform number in [0, 1) that is the same on every machine and in every release."""
    digest = hashlib.sha256(f"{random_seed}:{key}".encode()).digest()
    return int.from_bytes(digest[:6]) / 2**48


def required(split: SplitFacts | None) -> SplitFacts:
    if split is None:
        raise NotFoundError(
            "The rated conversations have not been split yet. Do that on the Calibrate page, "
            "or run 'annotator judge split'."
        )
    return split


def record_look(db: Database, actor: Actor, judge: str, baseline: str | None = None) -> None:
    """Log one look at held-out figures. Refused, and not counted, if there would be none."""
    with writing(db, actor) as connection:
        split = required(read_split(connection))
        for name in (judge, *([baseline] if baseline else [])):
            if not _scored_held_out(connection, split, name):
                raise ConflictError(
                    f"'{name}' has scored nothing in the held-out part, so there is nothing to "
                    "look at yet. Run it on the held-out part first."
                )
        _log_look(connection, actor, judge, baseline, "asked")


def looked_at_together(db: Database, actor: Actor, one: str, other: str) -> bool:
    """Whether a look has set these two side by side. Showing that again is no further look."""
    with reading(db, actor) as connection:
        pair = [_judge_id(connection, name) for name in (one, other)]
        looks = held_out_looks.c
        same = exists().where(looks.judge_id.in_(pair), looks.baseline_id.in_(pair))
        return bool(connection.scalar(select(same)))


def log_check(
    connection: Connection, actor: Actor, judge: str, job: int, verdict: str, dimensions: list[str]
) -> None:
    """Count a check. It is also the first look at a tuned judge that has had none."""
    split, judge_id = read_split(connection), _judge_id(connection, judge)
    tuned = connection.scalar(select(judges.c.tuned).filter_by(id=judge_id))
    if split and tuned and judge not in split.looked_at:
        _log_look(connection, actor, judge, None, "check")
    connection.execute(held_out_looks.insert().values(at=now(), kind="check", judge_id=judge_id))
    record_event(
        connection,
        actor.id,
        _CHECKED,
        judge=judge,
        job=job,
        verdict=verdict,
        dimensions=[*dimensions],
    )


def last_check(connection: Connection, judge: str) -> tuple[datetime, str, list[str]] | None:
    """Its time, its verdict, and the dimensions that decided it."""
    query = select(events.c.at, events.c.detail).filter_by(action=_CHECKED)
    rows = connection.execute(query.order_by(events.c.id.desc())).all()
    own = ((at, said["verdict"], said["dimensions"]) for at, said in rows if said["judge"] == judge)
    return next(own, None)


def count_checks(connection: Connection, judge: str | None = None) -> int:
    """Of one judge, or of all."""
    query = select(func.count()).select_from(held_out_looks).filter_by(kind="check")
    own = query.filter_by(judge_id=_judge_id(connection, judge)) if judge else query
    return connection.execute(own).scalar_one()


def unseen_in_export(db: Database, actor: Actor) -> tuple[str, ...]:
    """The tuned judges whose held-out figures an export would show for the first time."""
    with reading(db, actor, Permission.READ_RESULTS) as connection:
        return withheld_judges(connection)


def record_export(db: Database, actor: Actor) -> tuple[str, ...]:
    """Call before taking the export's snapshot. Logs a look at each of `unseen_in_export`.

    A judge already looked at adds nothing, so exporting twice gives the same bundle.
    """
    with reading(db, actor, Permission.CHANGE_STUDY) as connection:
        if not withheld_judges(connection):
            return ()
    with db.write() as connection:
        unseen = withheld_judges(connection)
        for name in unseen:
            _log_look(connection, actor, name, None, "export")
        return unseen


def record_browsing(db: Database, actor: Actor, conversation_ids: Iterable[str]) -> None:
    """Call with the conversations whose disagreements a page shows. Writes at most once, ever."""
    with reading(db, actor, Permission.CHANGE_STUDY) as connection:
        split = read_split(connection)
    if not split or split.browsed_disagreements or set(split.held_out).isdisjoint(conversation_ids):
        return
    with db.write() as connection:
        connection.execute(held_out_looks.insert().values(at=now(), kind="disagreements"))
        record_event(connection, actor.id, "browsed held-out disagreements")


def describe_looks(split: SplitFacts) -> str:
    """Sentences for the report and the pages."""
    times = {0: "have not been looked at", 1: "have been looked at once"}
    looked = times.get(split.looks, f"have been looked at {split.looks} times")
    browsed = "has" if split.browsed_disagreements else "has not"
    checks = f" They have also served in {counted(split.checks, 'check')} of a judge."
    return (
        f"The rated conversations were split once into {len(split.development)} for development "
        f"and {len(split.held_out)} held out (random seed {split.random_seed}). Held-out figures "
        f"{looked}.{checks if split.checks else ''} Since the split, the lead {browsed} "
        "browsed held-out disagreements in the app."
    )


def _judge_id(connection: Connection, name: str) -> int:
    found: int | None = connection.scalar(select(judges.c.id).filter_by(name=name))
    if found is None:
        raise NotFoundError(f"The study has no judge '{name}'.")
    return found


def _scored_held_out(connection: Connection, split: SplitFacts, name: str) -> bool:
    query = select(judge_scores.c.conversation_id).filter_by(
        judge_id=_judge_id(connection, name), status="ok"
    )
    return not set(split.held_out).isdisjoint(connection.scalars(query.distinct()).all())


def _log_look(
    connection: Connection, actor: Actor, judge: str, baseline: str | None, through: str
) -> None:
    connection.execute(
        held_out_looks.insert().values(
            at=now(),
            kind="figures",
            judge_id=_judge_id(connection, judge),
            baseline_id=_judge_id(connection, baseline) if baseline else None,
        )
    )
    action = "looked at held-out figures"
    record_event(connection, actor.id, action, judge=judge, baseline=baseline, through=through)
