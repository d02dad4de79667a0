"""Chat messages as logs and exports spell them, reduced to what the user saw."""

import json
import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from annotator.errors import InputError
from annotator.readers import cells
from annotator.readers.headings import label_names
from annotator.readers.limits import MAX_TURNS
from annotator.readers.records import storable
from annotator.transcript import Conversation, Message, build_conversation

Model = TypeVar("Model", bound=BaseModel)
Speaker = Literal["user", "assistant", "prefill"]

_SPEAKERS: dict[str, Speaker | None] = {
    **dict.fromkeys(["user", "human", "patient", "client"], "user"),
    **dict.fromkeys(["assistant", "agent", "chatbot", "bot", "ai", "model", "gpt"], "assistant"),
    **dict.fromkeys(["system", "developer", "tool", "function"]),
    "prefill": "prefill",
}
_VISIBLE_BLOCKS = ("text", "input_text", "output_text")
# Open models write their reasoning at the head of the reply.
_REASONING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


class Block(BaseModel):
    type: str = "text"
    text: str | None = None


class RawMessage(BaseModel):
    role: str
    content: str | list[Block | str] | None = None
    metadata: dict[str, object] | None = None
    tool_calls: list[dict[str, object]] | None = None

    @property
    def text(self) -> str:
        blocks = [self.content] if isinstance(self.content, str) else self.content or []
        return "\n".join(
            block if isinstance(block, str) else block.text or ""
            for block in blocks
            if isinstance(block, str) or block.type in _VISIBLE_BLOCKS
        )


def speaker(role: str) -> Speaker | None:
    """None for a system prompt or tool traffic."""
    if cells.squeezed(role) not in _SPEAKERS:
        raise ValueError("is not a known role. Use user, assistant, system or tool")
    return _SPEAKERS[cells.squeezed(role)]


def tidy(text: str) -> str:
    """The same text whichever system saved it."""
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").strip()


def message(role: Speaker, text: str) -> Message:
    return Message(role, tidy(_REASONING.sub("", text) if role == "assistant" else text))


def conversation_from(
    where: str, given_id: str | int, raw: list[RawMessage], labels: Mapping[str, object]
) -> Conversation:
    try:
        conversation_id = cells.name(storable(str(given_id)))
    except ValueError as error:
        raise InputError(f"{where}: the id {error}.") from error
    messages = []
    for number, each in enumerate(raw, 1):
        try:
            role = speaker(each.role)
        except ValueError as error:
            name = storable(each.role[:40])
            raise InputError(f"{where}, message {number}: '{name}' {error}.") from error
        if role and "content" not in each.model_fields_set and not each.tool_calls:
            raise InputError(f"{where}, message {number}: there is no 'content'.")
        if role == "assistant" and (each.metadata or {}).get("prefill"):
            role = "prefill"
        if role:
            messages.append(message(role, each.text))
    conversation = build_conversation(conversation_id, messages, _as_labels(labels))
    if len(conversation.turns) > MAX_TURNS:
        raise InputError(f"{where}: a conversation may have at most {MAX_TURNS:,} turns.")
    return conversation


def validated(model: type[Model], document: object, where: str) -> Model:
    """Raises InputError naming the first field that is wrong."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        # Pydantic's path goes on into the names of the types that it tried.
        steps = takewhile(lambda step: step != "str", problem["loc"][:4])
        path = ".".join(str(step + 1 if isinstance(step, int) else step) for step in steps)
        field = f"field '{path}'" if path else "this record"
        cause = "is missing" if problem["type"] == "missing" else "has the wrong kind of value"
        raise InputError(f"{where}: {field} {cause}.") from error


def _as_labels(fields: Mapping[str, object]) -> dict[str, str]:
    written = {
        storable(name): tidy(
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        )
        for name, value in fields.items()
        if value is not None and value == value  # NaN is how pandas writes no value
    }
    names = label_names(written)
    return {
        cells.composed(names[name]): cells.composed(value)
        for name, value in written.items()
        if names[name] and value
    }
