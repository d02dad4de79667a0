"""One vocabulary for model calls, whichever provider answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from annotator.judging.endpoints import Endpoint, find_endpoint

Effort = Literal["low", "medium", "high", "xhigh", "max"]


class Status(StrEnum):
    """How a call ended. Only `OK` makes scores."""

    OK = "ok"
    REFUSED = "refused"
    TRUNCATED = "truncated"
    INVALID = "invalid"
    ERROR = "error"


class Remedy(Enum):
    """What a failure calls for."""

    NONE = auto()
    SKIP = auto()  # the item is too long for this model, which says nothing about the next
    RETRY = auto()
    SLOW_DOWN = auto()  # retry, and hold back the other calls too
    STOP = auto()  # every other call would fail as well


class ModelChoice(BaseModel):
    """A model and its parameters. One that is None is not sent, as many models refuse it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    model: str
    base_url: str = ""
    temperature: float | None = Field(default=None, ge=0, le=2)
    effort: Effort | None = None
    max_output_tokens: int = Field(default=8000, ge=1, le=1_000_000)

    @property
    def endpoint(self) -> Endpoint:
        return find_endpoint(self.model, self.base_url)


@dataclass(frozen=True)
class Request:
    choice: ModelChoice
    system: str
    user: str
    schema: Mapping[str, object]

    @property
    def size(self) -> int:
        """In bytes. No tokeniser makes more than one token of a byte."""
        text = self.system + self.user + json.dumps(self.schema, separators=(",", ":"))
        return len(text.encode("utf-8", "replace"))


@dataclass(frozen=True)
class Tokens:
    input: int = 0
    output: int = 0


@dataclass(frozen=True)
class Reply:
    """The end of one request. `tokens` is None where it may have been billed but nobody said."""

    status: Status
    text: str = ""
    detail: str = ""
    tokens: Tokens | None = None
    remedy: Remedy = Remedy.NONE
    retry_after: float | None = None
    unfound_quotations: int = 0
