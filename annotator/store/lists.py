"""Statements that take a list of any length as one parameter.

With a parameter for each value, every length is a new statement to build and plan, and past 32,766
values SQLite refuses it.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    ARRAY,
    JSON,
    ColumnElement,
    Connection,
    Insert,
    Table,
    Text,
    TypeDecorator,
    bindparam,
    cast,
    column,
    func,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"({column} IN (SELECT value FROM json_each({values})))"
    # Shown the list's length, PostgreSQL would plan the statement anew each time.
    return f"({column} = ANY(ARRAY(SELECT unnest({values}))))"


def among(column: ColumnElement[Any], values: Iterable[int | str]) -> ColumnElement[bool]:
    """Whether the column holds one of these ids."""
    return _Among(column, bindparam(None, list(values), _list_of(column)))


def among_given(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """`among`, for a statement that is built once and given the list as its parameter `name`."""
    return _Among(column, bindparam(name, type_=_list_of(column)))


def _list_of(column: ColumnElement[Any]) -> ARRAY[Any]:
    return ARRAY(column.type, dimensions=1).with_variant(JSON(), "sqlite")


def insert_rows(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """In their order. All name the same columns."""
    if not rows:
        return
    if connection.dialect.name == "sqlite":
        connection.execute(table.insert(), rows)
    else:
        # Sent a row at a time, they would each wake the server and wait for Python's lock.
        kinds = {name: table.c[name].type for name in rows[0]}
        own = {name: kind for name, kind in kinds.items() if isinstance(kind, TypeDecorator)}
        stored = [
            {**row}
            | {name: own[name].process_bind_param(row[name], connection.dialect) for name in own}
            for row in rows
        ]
        # A database that was made without an encoding cannot read JSON's escapes for letters.
        text = json.dumps(stored, default=datetime.isoformat, ensure_ascii=False)
        connection.execute(_insert_from_json(table, tuple(kinds)), {"rows": text})


@cache
def _insert_from_json(table: Table, names: tuple[str, ...]) -> Insert:
    rows = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
    typed = rows.table_valued(*(column(name, table.c[name].type) for name in names))
    return table.insert().from_select(names, select(typed.render_derived(with_types=True)))
