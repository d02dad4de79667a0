"""Saving records that are already in memory. Each call is all or nothing, and safe to repeat."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd
from sqlalchemy import Connection

from annotator.accounts.actors import Actor
from annotator.accounts.permissions import Permission, reading, require
from annotator.readers.records import Records
from annotator.store.database import Database
from annotator.study.importing.planning import ImportOptions, examples, plan_import
from annotator.study.importing.summary import ImportSummary
from annotator.study.importing.writing import last_event, staged, write_plan
from annotator.transcript import Conversation

STRICT = ImportOptions()
_ATTEMPTS = 3


def write_records(
    connection: Connection, actor: Actor, records: Records, options: ImportOptions = STRICT
) -> ImportSummary:
    """Like `save_records`, inside a transaction that the caller holds."""
    require(connection, actor, Permission.CHANGE_STUDY)
    plan = plan_import(connection, records, options)
    if not plan.summary.added:
        return plan.summary
    with staged(connection, plan) as copies:
        return replace(plan.summary, number=write_plan(connection, actor, plan, copies))


def preview_records(
    db: Database, actor: Actor, records: Records, options: ImportOptions = STRICT
) -> ImportSummary:
    """What `save_records` would return or raise, with examples, and with nothing saved."""
    with reading(db, actor) as connection:
        plan = plan_import(connection, records, options)
        return replace(plan.summary, examples=examples(connection, plan))


def save_records(
    db: Database, actor: Actor, records: Records, options: ImportOptions = STRICT
) -> ImportSummary:
    """Check and prepare while raters go on saving, then lock the study only to copy the rows in."""
    for _ in range(_ATTEMPTS):
        with reading(db, actor, Permission.CHANGE_STUDY) as connection:
            plan, seen = plan_import(connection, records, options), last_event(connection)
        if not plan.summary.added:
            return plan.summary
        with db.scratch() as scratch, staged(scratch, plan) as copies, db.write(scratch):
            # Whatever could outdate the plan is a lead's act, and so is in the trail.
            if last_event(scratch) == seen:
                return replace(plan.summary, number=write_plan(scratch, actor, plan, copies))
    with db.write() as connection:
        return write_records(connection, actor, records, options)


def save_conversations(
    db: Database, actor: Actor, conversations: Iterable[Conversation], source: str = ""
) -> ImportSummary:
    given = list(conversations)
    return save_records(db, actor, Records(conversations=given, sources=[source] * len(given)))


def save_judge_scores(
    db: Database, actor: Actor, frame: pd.DataFrame, context: str = ""
) -> ImportSummary:
    """`context` is what new judges saw when they scored turns, if that is known."""
    return save_records(db, actor, Records(judge_scores=frame.assign(context=str(context))))


def save_ratings(db: Database, actor: Actor, frame: pd.DataFrame) -> ImportSummary:
    """Raters whom the study does not know become people without links."""
    return save_records(db, actor, Records(ratings=frame))


def save_seeds(db: Database, actor: Actor, frame: pd.DataFrame) -> ImportSummary:
    return save_records(db, actor, Records(seeds=frame))
