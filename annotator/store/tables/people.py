"""People, their personal links, and the browsers signed in with them."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from annotator.store.tables.base import Moment, Prose, schema

people = Table(
    "people",
    schema,
    Column("id", Integer, primary_key=True),
    Column("name", Prose, nullable=False),
    Column("role", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("exclusion_reason", Prose),  # set while a lead has this rater excluded from analyses
    Column("created_at", Moment, nullable=False),
    UniqueConstraint("name", "role"),
)

links = Table(
    "links",
    schema,
    Column("id", Integer, primary_key=True),
    Column("person_id", ForeignKey("people.id"), nullable=False, index=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment, nullable=False),
    Column("revoked_at", Moment),
)

sign_ins = Table(
    "sign_ins",
    schema,
    Column("id", Integer, primary_key=True),
    Column("link_id", ForeignKey("links.id"), nullable=False, index=True),
    Column("secret_hash", Text, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False),
)
