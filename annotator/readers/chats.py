"""Plain chat transcripts: JSON records, and text with `user:` and `agent:` lines."""

import json
import re
from collections.abc import Iterator

from pydantic import AliasChoices, BaseModel, Field, StrictInt

from annotator.encoding import decode
from annotator.errors import InputError
from annotator.readers.messages import RawMessage, conversation_from, tidy, validated
from annotator.readers.records import Transcript, UnrecognisedError
from annotator.readers.sources import Source

_SPEAKER = re.compile(
    r"^(user|human|agent|assistant|chatbot|system)[ \t]*:", re.MULTILINE | re.IGNORECASE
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


def read_text_transcript(source: Source) -> Transcript:
    """The file's name is the conversation's id. Text above the first speaker is a title."""
    text = _ENDING.sub("", tidy(decode(source.read(), source.name)))
    marks = list(_SPEAKER.finditer(text))
    # The first two speakers set the spelling, so a "User:" in a script that the chatbot wrote
    # inside an "agent:" message stays part of that message.
    spellings = list(dict.fromkeys(mark[1] for mark in marks if mark[1].lower() != "system"))[:2]
    marks = [m for n, m in enumerate(marks) if m[1] in spellings or n == 0]
    if len(spellings) < 2 and not (marks and marks[0].start() == 0):
        raise UnrecognisedError(
            f"{source.name}: this is neither a table nor a transcript, "
            "whose messages start with 'user:' and 'agent:'."
        )
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    messages = [
        RawMessage(role=mark[1], content=text[mark.end() : end])
        for mark, end in zip(marks, ends, strict=True)
    ]
    return Transcript(conversation_from(source.name, source.stem, messages, {}), source.name)
