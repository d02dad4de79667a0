"""Plain chat transcripts: JSON records, and text with `user:` and `agent:` lines."""

import json
import re
from collections.abc import Iterator

from pydantic import AliasChoices, BaseModel, Field, StrictInt

from annotator.encoding import decode
from annotator.errors import InputError
from annotator.readers.messages import RawMessage, conversation_from, speaker, tidy, validated
from annotator.readers.notes import Notes
from annotator.readers.records import Transcript, UnrecognisedError
from annotator.readers.sources import Source

_SPEAKER = re.compile(
    r"^(?P<spelling>(?P<bold>\*\*)?(?P<who>user|human|agent|assistant|chatbot|system))"
    r"(?(bold)(?::\*\*|\*\*:)|[ \t\xa0]*:)",
    re.MULTILINE | re.IGNORECASE | re.ASCII,
)
_ENDING = re.compile(r"^\[CONVERSATION ENDED\b.*$", re.MULTILINE)
_BETWEEN_RECORDS = re.compile(r"[\s\ufeff]*")


class _Chat(BaseModel):
    id: str | StrictInt = Field(validation_alias=AliasChoices("id", "conversation_id"))
    messages: list[RawMessage]
    metadata: dict[str, object] | None = None


def json_documents(source: Source) -> Iterator[tuple[str, object]]:
    """Each value in a JSON or JSON Lines file, with where it stands. An array gives its items."""
    text = decode(source.read(), source.name)
    decoder = json.JSONDecoder()
    start = end = 0
    line = 1
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{source.name}, line {error.lineno}: this is not valid JSON, or the file is cut "
                f"short ({error.msg.removesuffix(' at')}, character {error.colno})."
            ) from error
        except ValueError as error:
            raise InputError(f"{source.name}, line {line}: a number is too long.") from error
        if isinstance(document, list):
            yield from ((f"{source.name}, entry {n}", each) for n, each in enumerate(document, 1))
        else:
            yield source.name + ("" if source.suffix == ".json" else f", line {line}"), document
    if not end:
        raise InputError(f"{source.name}: this file is empty.")


def read_chat(document: object, where: str) -> Transcript:
    chat = validated(_Chat, document, where)
    return Transcript(conversation_from(where, chat.id, chat.messages, chat.metadata or {}), where)


def read_text_transcript(source: Source, notes: Notes) -> Transcript:
    """The file's name is the conversation's id. Text above the first speaker is a title."""
    text = _ENDING.sub("", tidy(decode(source.read(), source.name)))
    found = list(_SPEAKER.finditer(text))
    marks = _openers(found)
    both_speak = {speaker(mark["who"]) for mark in marks} >= {"user", "assistant"}
    if not both_speak and not (marks and marks[0].start() == 0):
        raise UnrecognisedError(
            f"{source.name}: this is neither a table nor a transcript, "
            "whose messages start with 'user:' and 'agent:'."
        )
    reason = "Lines that open no message, because they spell a speaker in another way"
    notes.add(reason, len(found) - len(marks), [source.name])
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    messages = [
        RawMessage(role=mark["who"], content=text[mark.end() : end])
        for mark, end in zip(marks, ends, strict=True)
    ]
    return Transcript(conversation_from(source.name, source.stem, messages, {}), source.name)


def _openers(found: list[re.Match[str]]) -> list[re.Match[str]]:
    """The marks that open a message.

    Each speaker's first mark sets the spelling, so a "User:" in a script that the chatbot wrote
    inside an "agent:" message stays there. One that alone keeps the speakers alternating is a slip.
    """
    speakers = [speaker(mark["who"]) for mark in found]
    first: dict[str | None, str] = {}
    # Counted from the user's first message, since a title may have a line "Chatbot: its name".
    start = speakers.index("user") if "user" in speakers else 0
    for who, mark in zip(speakers[start:], found[start:], strict=True):
        first.setdefault(who, mark["spelling"])
    usual = [
        first.get(who, mark["spelling"]) == mark["spelling"] if who else number == 0
        for number, (who, mark) in enumerate(zip(speakers, found, strict=True))
    ]
    slips = {
        n
        for n in range(1, len(found) - 1)
        if usual[n - 1] and usual[n + 1] and speakers[n]
        if speakers[n - 1] == speakers[n + 1] != speakers[n]
    }
    return [mark for n, mark in enumerate(found) if usual[n] or n in slips]
