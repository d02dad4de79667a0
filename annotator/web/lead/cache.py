"""The study's data, and what is computed from it, kept until the data's version changes."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

import streamlit as st

from annotator.accounts.actors import Actor, Role, require
from annotator.analysis.data import COLUMNS, StudyData
from annotator.store.database import Database
from annotator.study.snapshot import load_study_data

T = TypeVar("T")


@dataclass
class _Shelf:
    """One version at a time, so memory stays flat however long raters keep saving."""

    version: int = -1
    data: StudyData | None = None
    computed: dict[Hashable, object] = field(default_factory=dict)
    # Leads who arrive together wait for one computation. It may itself ask for another.
    lock: threading.RLock = field(default_factory=threading.RLock)


@st.cache_resource(show_spinner=False, hash_funcs={Database: lambda db: str(db.url)})
def _shelf(db: Database) -> _Shelf:
    return _Shelf()


def current_data(db: Database, actor: Actor) -> StudyData:
    """With raters' real names. Every lead gets the same object, so never change it."""
    with db.read() as connection:
        require(connection, actor, Role.LEAD)
    shelf = _shelf(db)
    with st.spinner("Reading the study…"), shelf.lock:
        version = db.version()
        if shelf.data is None or shelf.version != version:
            data = load_study_data(db, actor)
            # Signing in or inviting someone raises the version too, and changes no figure.
            if shelf.data is None or not _same(shelf.data, data):
                shelf.data, shelf.computed = data, {}
            shelf.version = version
        return shelf.data


def computed(db: Database, actor: Actor, key: Hashable, compute: Callable[[StudyData], T]) -> T:
    """`compute(current_data(...))`, run once for each `key` and version of the data."""
    data = current_data(db, actor)
    shelf = _shelf(db)
    with st.spinner("Working out the figures…"), shelf.lock:
        kept = shelf.computed if shelf.data is data else {}
        if key not in kept:
            kept[key] = compute(data)
        return cast(T, kept[key])


def _same(old: StudyData, new: StudyData) -> bool:
    return (
        old.facts == new.facts
        and (old.rubric, old.rubric_versions) == (new.rubric, new.rubric_versions)
        and all(getattr(old, table).equals(getattr(new, table)) for table in COLUMNS)
    )
