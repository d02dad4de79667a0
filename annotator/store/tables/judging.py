"""Judge runs, their calls, and the split that calibration uses."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text

from annotator.store.tables.base import Moment, schema

split_parts = Table(
    "split_parts",
    schema,
    Column("conversation_id", ForeignKey("conversations.id"), primary_key=True),
    Column("held_out", Boolean, nullable=False),
    Column("random_seed", Integer, nullable=False),
)

held_out_looks = Table(
    "held_out_looks",
    schema,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("kind", Text, nullable=False),  # figures or disagreements
    Column("judge_id", ForeignKey("judges.id")),
)
