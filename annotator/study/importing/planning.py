"""What saving some records would change. Nothing here writes, so a preview is the real thing."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from sqlalchemy import Connection, select

from annotator.errors import ConflictError
from annotator.readers.notes import Notes
from annotator.readers.records import Records
from annotator.store.rubrics import current_rubric_version, read_rubric_versions
from annotator.store.tables.corpus import conversations, measures, seeds, turns
from annotator.store.tables.people import people
from annotator.store.tables.ratings import ratings
from annotator.store.tables.scores import judge_scores, judges
from annotator.study.importing import authors, checking
from annotator.study.importing.checking import SHAPES, Frames
from annotator.study.importing.corpus import Corpus, matched, merge_corpus
from annotator.study.importing.placing import Item, place_exchanges, with_items
from annotator.study.importing.summary import ImportSummary

_ADVICE = {
    "labels": "To change them, choose to replace the study's labels (--replace).",
    "judge_scores": "To keep both, import these under another judge's name.",
    "ratings": "Stored ratings are never overwritten. To keep both, give these another round.",
    "seeds": "Remove the stored one first.",
    "measures": "To keep both, give the measure another name.",
}


@dataclass(frozen=True)
class Options:
    """`skip_unmatched` leaves out, and counts, rows whose conversation or turn is unknown."""

    skip_unmatched: bool = False
    replace_labels: bool = False


@dataclass(frozen=True, eq=False)
class Plan:
    """`rows` holds only what the study lacks; `without_text` are ids that only tables name."""

    corpus: Corpus
    without_text: list[str]
    rows: Frames
    keys: Mapping[str, Item]
    summary: ImportSummary


def plan_import(connection: Connection, records: Records, options: Options) -> Plan:
    notes = Notes()
    notes.extend(records.notes)
    corpus = merge_corpus(connection, records, notes)
    frames = checking.without_gaps(checking.completed(records), notes)
    frames["labels"] = pd.concat([_own_labels(records), frames["labels"]], ignore_index=True)
    checking.check_values(frames)
    keys = _place(connection, records, corpus, frames, notes)
    frames = {t: matched(f, corpus, notes, skip=options.skip_unmatched) for t, f in frames.items()}
    if not corpus.turn_counts:
        checking.check_ids_alike(frames, corpus.stored)
    named = set().union(*(frame["conversation_id"].unique() for frame in frames.values()))
    without_text = sorted(named - corpus.stored - corpus.turn_counts.keys())
    frames["labels"] = checking.one_label_each(frames["labels"], notes)
    checking.note_spellings(frames, notes)
    _check_scores(connection, frames, notes)
    rows, unchanged = {}, {"conversations": corpus.unchanged}
    for table, frame in frames.items():
        frame = checking.distinct(table, frame, notes)
        rows[table], unchanged[table] = _not_yet_stored(connection, table, frame, options, notes)
    authors.check_new_ratings(connection, rows["ratings"])
    authors.check_new_scores(connection, rows["judge_scores"])
    added = {
        "conversations": len(corpus.added),
        "turns": sum(len(conversation.turns) for conversation, _ in corpus.added),
        "conversations_without_text": len(without_text),
        **{table: len(frame) for table, frame in rows.items()},
    }
    summary = ImportSummary(
        added={name: count for name, count in added.items() if count},
        unchanged={name: count for name, count in unchanged.items() if count},
        judges=tuple(frames["judge_scores"]["judge"].unique()),
        raters=tuple(frames["ratings"]["rater"].unique()),
        notes=tuple(notes.lines()),
    )
    return Plan(corpus, without_text, rows, keys, summary)


def _own_labels(records: Records) -> pd.DataFrame:
    rows = [
        (conversation.id, label.strip(), value.strip(), False)
        for conversation in records.conversations
        for label, value in conversation.metadata.items()
    ]
    frame = pd.DataFrame(rows, columns=["conversation_id", "label", "value", "stated"])
    return checking.completed(Records(labels=frame))["labels"]


def _place(
    connection: Connection, records: Records, corpus: Corpus, frames: Frames, notes: Notes
) -> dict[str, Item]:
    """Give rows their turns in `frames`, and return the outside keys learnt on the way."""
    if not records.exchanges:
        return {}
    query = select(turns.c.source_key, turns.c.conversation_id, turns.c.turn)
    stored = {key: (name, turn) for key, name, turn in connection.execute(query) if key}
    items = place_exchanges(records.exchanges, corpus.texts, stored, notes)
    pairs = [(each, item) for each, item in zip(records.exchanges, items, strict=True) if item]
    frames.update(with_items(frames, records.exchanges, items, notes))
    return {
        each.key: item
        for each, item in pairs
        if each.key and each.key not in stored and item[0] in corpus.turn_counts
    }


def _check_scores(connection: Connection, frames: Frames, notes: Notes) -> None:
    if frames["ratings"].empty and frames["judge_scores"].empty:
        return
    current, versions = current_rubric_version(connection), read_rubric_versions(connection)
    rated = authors.as_stored_raters(connection, frames["ratings"], notes)
    frames["ratings"] = authors.with_rating_versions(rated, current, versions.keys())
    frames["judge_scores"] = authors.with_judge_versions(
        connection, frames["judge_scores"], current
    )
    for table in ("ratings", "judge_scores"):
        frames[table] = checking.within_scales(frames[table], versions[current], versions, notes)


def _not_yet_stored(
    connection: Connection, table: str, frame: pd.DataFrame, options: Options, notes: Notes
) -> tuple[pd.DataFrame, int]:
    """The rows to write, and how many the study already has."""
    shape = SHAPES[table]
    [value] = shape.values
    stored = _stored(connection, table, frame) if len(frame) else frame
    if stored.empty:
        return frame, 0
    stored = stored.astype(frame.dtypes[stored.columns]).rename(columns={value: "stored"})
    both = frame.merge(stored, on=shape.key, how="left", indicator="found")
    found = both["found"] == "both"
    same = found & ((both[value] == both["stored"]) | (both[value].isna() & both["stored"].isna()))
    differing = found & ~same
    if table == "labels":
        kept = differing & ~both["stated"]
        reason = "Labels that differ from the study's, which stand"
        notes.add(reason, kept.sum(), both["label"][kept])
        differing &= both["stated"]
        if options.replace_labels:
            notes.add("Labels replaced", differing.sum(), both["label"][differing])
            return both[~found | differing], int(same.sum())
    if differing.any():
        index = differing.idxmax()
        more = f" {differing.sum() - 1:,} more differ." if differing.sum() > 1 else ""
        raise ConflictError(
            f"{checking.where(both, index)}: {checking.described(table, both, index)} is "
            f"{checking.shown(both.at[index, value])} here but "
            f"{checking.shown(both.at[index, 'stored'])} in the study.{more} {_ADVICE[table]}"
        )
    return both[~found], int(same.sum())


def _stored(connection: Connection, table: str, frame: pd.DataFrame) -> pd.DataFrame:
    names = [*SHAPES[table].key, *SHAPES[table].values]
    if table == "labels":
        found = connection.execute(select(conversations.c.id, conversations.c.labels))
        rows = [(key, *label) for key, labels in found for label in labels.items()]
        return pd.DataFrame(rows, columns=names)
    sources = {
        "judge_scores": select(judge_scores, judges.c.name.label("judge")).join(judges),
        "ratings": select(ratings, people.c.name.label("rater")).join(people),
        "seeds": select(seeds),
        "measures": select(measures),
    }
    source = sources[table].subquery()
    query = select(*(source.c[name] for name in names))
    for author in {"judge", "rater"}.intersection(names):
        query = query.where(source.c[author].in_(frame[author].unique().tolist()))
    return pd.DataFrame(list(map(tuple, connection.execute(query))), columns=names)
