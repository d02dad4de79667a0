"""Who is rating, and their consent."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from annotator.accounts.actors import Actor
from annotator.accounts.permissions import Permission, require_of_all
from annotator.errors import ConflictError, NotAllowedError
from annotator.rating import briefing
from annotator.store.blind import Connection
from annotator.store.blind.languages import write_page_language
from annotator.store.blind.profiles import read_consent, read_joined, write_consent
from annotator.store.database import Database
from annotator.store.events import record_event
from annotator.store.settings import load_settings
from annotator.words import Sentence, Words, english

_NOT_A_RATER = "Only a rater of this study can do that."


class Background(BaseModel):
    """The optional questions of a first visit."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    role: str = Field(default="", max_length=200)
    specialty: str = Field(default="", max_length=200)
    years_of_practice: int | None = Field(default=None, ge=0, le=80)


def require_rater(connection: Connection, actor: Actor, *, link_works: bool = True) -> int:
    """The rater's id. Someone whose link has ended may have been withdrawn, but not erased."""
    return require_raters(connection, [(actor, link_works)])[0]


def require_raters(connection: Connection, callers: Sequence[tuple[Actor, bool]]) -> list[int]:
    """`require_rater`, of several at once, each with whether their link works."""
    require_of_all(connection, [actor for actor, works in callers if works], Permission.RATE)
    ids = []
    for actor, link_works in callers:
        if actor.id is None or not (link_works or read_joined(connection, actor.id)):
            raise NotAllowedError(_NOT_A_RATER)
        ids.append(actor.id)
    return ids


def outbox_name(rater: Actor, joined: datetime) -> str:
    """The name under which this rater's browsers keep unsent changes. It is no secret.

    The moment they joined sets them apart from the rater with the same number in another study
    that is served at the same address.
    """
    return hashlib.sha256(f"{rater.id} {joined.isoformat()}".encode()).hexdigest()[:24]


def give_consent(
    db: Database,
    actor: Actor,
    background: Background | None = None,
    shown: str | None = None,
    words: Words | None = None,
) -> None:
    """Record agreement to the present statement. The rater was reading `shown`, in `words`."""
    words = words or english()
    with db.write() as connection:
        rater_id = require_rater(connection, actor)
        statement = load_settings(connection, briefing.KEY, briefing.Briefing).consent
        if shown not in (None, words.text(statement)):
            raise ConflictError(Sentence("consent_just_changed"))
        if read_consent(connection, rater_id) != statement:
            record_consent(connection, rater_id, statement, words, background)


def record_consent(
    connection: Connection,
    rater_id: int,
    statement: str,
    words: Words,
    background: Background | None = None,
) -> None:
    answers = (background or Background()).model_dump(exclude_defaults=True)
    read = words.text(statement)
    if len(words.offered) > 1:
        write_page_language(connection, rater_id, words.language)
    language = words.language if read != statement else ""
    write_consent(connection, rater_id, statement, answers, language=language, shown=read)
    record_event(connection, rater_id, "gave consent", statement=statement)
