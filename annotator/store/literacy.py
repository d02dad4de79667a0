"""Who can read what. Whatever gives a rater something to read asks here."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Connection, Text, cast, select

from annotator.languages import ENGLISH, language_of, split_languages
from annotator.store.lists import among, among_given
from annotator.store.tables.corpus import conversations
from annotator.store.tables.people import people
from annotator.store.tables.ratings import practice_items
from annotator.store.tables.rounds import round_items, rounds

Languages = frozenset[str]
"""The codes of all the languages in a text. Empty where nobody has said."""

_LABEL = re.compile(
    r"\s*(conversation[ _]?)?(languages?([ _]?code)?|lang|locale)\s*", re.IGNORECASE
)
_NOT_SAID = {"", "-", "?", "n/a", "na", "nan", "none", "null", "und", "unknown"}

# Asked at each of a rater's requests, so the database passes over what has no such label.
_AS_TEXT = cast(conversations.c.labels, Text)
_DRAWN = select(round_items.c.conversation_id).where(among_given(round_items.c.round_id, "rounds"))
_LABELS_OF_DRAWN = select(conversations.c.labels).where(
    conversations.c.id.in_(_DRAWN), _AS_TEXT.ilike("%lang%") | _AS_TEXT.ilike("%locale%")
)


@dataclass(frozen=True)
class Literacy:
    """`declared` has the languages of the raters who have said theirs. Others may read anything.

    `unpractised` are those who must pass a practice of which they can read nothing.
    """

    declared: Mapping[int, Languages]
    unpractised: frozenset[int] = frozenset()

    def reads(self, rater_id: int, text: Languages) -> bool:
        known = self.declared.get(rater_id, text)
        return text <= known and rater_id not in self.unpractised

    def readers(self, raters: Iterable[int], text: Languages) -> list[int]:
        return [rater for rater in raters if self.reads(rater, text)]


def read_literacy(connection: Connection, *, must_pass_practice: bool = False) -> Literacy:
    query = select(people.c.id, people.c.reads).where(people.c.reads.is_not(None))
    literacy = Literacy({rater: frozenset(codes) for rater, codes in connection.execute(query)})
    if not (must_pass_practice and literacy.declared):
        return literacy
    practice = read_practice_languages(connection)
    able = {rater for text in practice for rater in literacy.readers(literacy.declared, text)}
    return Literacy(literacy.declared, frozenset(literacy.declared.keys() - able))


def read_round_literacy(connection: Connection, round_id: int) -> Literacy:
    tolerance = connection.scalar(select(rounds.c.practice_tolerance).filter_by(id=round_id))
    return read_literacy(connection, must_pass_practice=tolerance is not None)


def read_practice_languages(connection: Connection) -> set[Languages]:
    written = connection.scalars(select(practice_items.c.language).filter_by(retired=False))
    return set(map(languages_named, written))


def read_barred(
    connection: Connection, literacy: Literacy, items: Mapping[int, str]
) -> dict[int, frozenset[int]]:
    """For `items`, each with its conversation's id, the raters who may not be given it."""
    if not literacy.declared:
        return {}
    written = read_written_in(connection, set(items.values()))
    unable = {
        text: frozenset(rater for rater in literacy.declared if not literacy.reads(rater, text))
        for text in set(written.values())
    }
    return {item: unable[written[conversation]] for item, conversation in items.items()}


def read_written_in(
    connection: Connection, ids: Collection[str] | None = None
) -> dict[str, Languages]:
    """By conversation: these, or else all that have turns."""
    which = conversations.c.turn_count > 0 if ids is None else among(conversations.c.id, ids)
    rows = connection.execute(select(conversations.c.id, conversations.c.labels).where(which))
    return {key: languages_in(labels) for key, labels in rows}


def languages_in(labels: Mapping[str, str]) -> Languages:
    """Those of a conversation with these labels."""
    named = (languages_named(value) for name, value in labels.items() if is_language_label(name))
    return frozenset().union(*named)


@lru_cache(maxsize=1024)
def is_language_label(name: str) -> bool:
    return _LABEL.fullmatch(name) is not None


@lru_cache(maxsize=1024)
def languages_named(text: str) -> Languages:
    """A word that is no known language stays, in quotes, as one that nobody has declared."""
    if text.strip().casefold() in _NOT_SAID:
        return frozenset()
    return frozenset(language_of(part) or f"'{part:.40}'" for part in split_languages(text))


def read_languages_to_ask(
    connection: Connection, round_ids: Collection[int], assumed: Collection[str] = (ENGLISH,)
) -> tuple[str, ...]:
    """Those about which the raters of these rounds are asked: none, if all are `assumed`."""
    labels = connection.scalars(_LABELS_OF_DRAWN, {"rounds": list(round_ids)})
    written = frozenset().union(*map(languages_in, labels))
    if set(filter(is_known, written)) <= set(assumed):
        return ()
    every = written.union({ENGLISH}, *read_practice_languages(connection))
    return tuple(sorted(filter(is_known, every)))


def is_known(language: str) -> bool:
    """Whether one of a text's languages is a code, and not a word that names no language."""
    return language.isalpha()
