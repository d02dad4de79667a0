"""Stored rubric versions. Raters see these too."""

from functools import lru_cache

from sqlalchemy import Connection, bindparam, func, select

from annotator.errors import NotFoundError
from annotator.rubric import Rubric, parse_rubric
from annotator.store.tables.study import rubric_versions

_parse = lru_cache(maxsize=64)(parse_rubric)
_YAML = select(rubric_versions.c.yaml).filter_by(version=bindparam("version"))


def current_rubric_version(connection: Connection) -> int:
    version: int | None = connection.scalar(select(func.max(rubric_versions.c.version)))
    if version is None:
        raise NotFoundError(
            "The study has no rubric yet. Choose one on the Rubric page, or run 'annotator init'."
        )
    return version


def read_rubric(connection: Connection, version: int | None = None) -> Rubric:
    """The given version, or the current one."""
    version = version or current_rubric_version(connection)
    text = connection.scalar(_YAML, {"version": version})
    if text is None:
        raise NotFoundError(f"The rubric has no version {version}.")
    return _parse(text)


def read_rubric_versions(connection: Connection) -> dict[int, Rubric]:
    """Oldest first; empty until a rubric is chosen."""
    rows = connection.execute(select(rubric_versions).order_by(rubric_versions.c.version))
    return {row.version: _parse(row.yaml) for row in rows}
