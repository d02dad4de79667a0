"""One request through a provider's own SDK.

The SDKs' retries are off, so that the caller counts every request against its cap. So are
redirects, so that a transcript goes only to the host that the lead agreed to. Their aiohttp
transport takes less CPU than the default one, which tells at many calls at once.
"""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace

from pydantic import BaseModel, Field, NonNegativeInt
from pydantic_core import to_json

from annotator.judging.calls import Remedy, Reply, Request, Status, Tokens
from annotator.judging.endpoints import Endpoint
from annotator.judging.faults import explain, unanswered

_ENDINGS = {
    "refusal": (Status.REFUSED, "The model refused."),
    "content_filter": (Status.REFUSED, "Stopped by the provider's filter."),
    "max_tokens": (Status.TRUNCATED, "The answer reached the limit on output tokens."),
    "length": (Status.TRUNCATED, "The answer reached the limit on output tokens."),
    "model_context_window_exceeded": (Status.TRUNCATED, "The answer filled the model's context."),
    "schema_enforcement_failed": (Status.INVALID, "The provider could not keep to the schema."),
    "error": (Status.ERROR, "The provider failed while answering."),
}


class Client(ABC):
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self._endpoint = endpoint
        self._key = endpoint.read_key()
        self._timeout = timeout

    async def send(self, request: Request) -> Reply:
        """Never raises for what the network or the provider does."""
        try:
            # The SDKs time each read, which a server that trickles blanks would never trip.
            async with asyncio.timeout(self._timeout):
                return await self._send(request)
        except TimeoutError:
            return unanswered(self._endpoint, timed_out=True)

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _send(self, request: Request) -> Reply: ...

    def _read(self, content: bytes, shape: "type[_Message | _Completion]") -> Reply:
        """The SDKs accept any body under HTTP 200, an error among them, so it is checked here."""
        try:
            body = json.loads(content)
            if isinstance(body, dict) and body.get("error"):
                return explain(self._endpoint, self._key, 200, body, {})
            return shape.model_validate(body).reply()
        except (ValueError, RecursionError):
            detail = f"{self._endpoint.host} sent something other than a model's answer."
            return Reply(Status.ERROR, detail=detail, remedy=Remedy.RETRY)


def open_client(endpoint: Endpoint, timeout: float) -> Client:
    # Anthropic's OpenAI-compatible endpoint ignores response_format, so it needs its own SDK.
    return (_Anthropic if endpoint.provider == "anthropic" else _OpenAI)(endpoint, timeout)


class _Anthropic(Client):
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        import anthropic

        super().__init__(endpoint, timeout)
        self._sdk = anthropic.AsyncAnthropic(
            api_key=self._key,
            # This SDK adds /v1 itself, where OpenAI's expects to be given it.
            base_url=endpoint.base_url.removesuffix("/v1"),
            timeout=timeout,
            max_retries=0,
            http_client=anthropic.DefaultAioHttpClient(follow_redirects=False),
        )

    async def close(self) -> None:
        await self._sdk.close()

    async def _send(self, request: Request) -> Reply:
        import anthropic

        choice = request.choice
        config: anthropic.types.OutputConfigParam = {
            "format": {"type": "json_schema", "schema": dict(request.schema)}
        }
        if choice.effort:
            config["effort"] = choice.effort
        body: anthropic.types.message_create_params.MessageCreateParamsNonStreaming = {
            "model": self._endpoint.model_name,
            "max_tokens": choice.max_output_tokens,
            "system": request.system,
            "messages": [{"role": "user", "content": request.user}],
            "output_config": config,
        }
        # The SDK has no parameter for it; older models still take one.
        extra = choice.model_dump(include={"temperature"}, exclude_none=True)
        try:
            content = await self._sdk.post(
                "/v1/messages", content=_encoded(body, extra), cast_to=bytes
            )
        except anthropic.APIStatusError as error:
            headers = error.response.headers
            return explain(self._endpoint, self._key, error.status_code, error.body, headers)
        except anthropic.APIConnectionError as error:
            timed_out = isinstance(error, anthropic.APITimeoutError)
            return unanswered(self._endpoint, timed_out=timed_out)
        return self._read(content, _Message)


class _OpenAI(Client):
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        import openai

        super().__init__(endpoint, timeout)
        self._sdk = openai.AsyncOpenAI(
            api_key=self._key,
            base_url=endpoint.base_url,
            timeout=timeout,
            max_retries=0,
            http_client=openai.DefaultAioHttpClient(follow_redirects=False),
        )
        if endpoint.provider != "openai":
            # The SDK takes these from the environment, and would send them to any server.
            self._sdk.organization = self._sdk.project = None

    async def close(self) -> None:
        await self._sdk.close()

    async def _send(self, request: Request) -> Reply:
        import openai

        choice, provider = request.choice, self._endpoint.provider
        # OpenAI's reasoning models refuse the older name, and some other servers know no other.
        limit = "max_completion_tokens" if provider == "openai" else "max_tokens"
        extra: dict[str, object] = {limit: choice.max_output_tokens}
        if provider == "openrouter":
            # Otherwise it may route to a host that ignores the schema.
            extra["provider"] = {"require_parameters": True}
        body: openai.types.chat.completion_create_params.CompletionCreateParamsNonStreaming = {
            "model": self._endpoint.model_name,
            "messages": [
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.user},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": {**request.schema}},
            },
        }
        if choice.temperature is not None:
            body["temperature"] = choice.temperature
        if choice.effort:
            body["reasoning_effort"] = choice.effort
        try:
            content = await self._sdk.post(
                "/chat/completions",
                content=_encoded(body, extra),
                cast_to=bytes,
                # As the SDK's own method does, so that an admin key is never used.
                options={"security": {"bearer_auth": True}},
            )
        except openai.APIStatusError as error:
            headers = error.response.headers
            return explain(self._endpoint, self._key, error.status_code, error.body, headers)
        except openai.APIConnectionError as error:
            return unanswered(self._endpoint, timed_out=isinstance(error, openai.APITimeoutError))
        return self._read(content, _Completion)


def _encoded(body: Mapping[str, object], extra: Mapping[str, object]) -> bytes:
    """The SDKs' typed methods walk the whole schema in Python on every call, which is slow."""
    return to_json({**body, **extra})


def _ended(ending: str | None, text: str, tokens: Tokens | None) -> Reply:
    if ending not in _ENDINGS:
        return Reply(Status.OK, text, tokens=tokens)
    status, detail = _ENDINGS[ending]
    reply = Reply(status, detail=detail, tokens=tokens)
    return replace(reply, remedy=Remedy.RETRY) if status is Status.ERROR else reply


class _Block(BaseModel):
    type: str
    text: str = ""


class _MessageUsage(BaseModel):
    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt


class _Message(BaseModel):
    content: list[_Block]
    stop_reason: str | None = None
    usage: _MessageUsage | None = None

    def reply(self) -> Reply:
        used = self.usage
        text = "".join(block.text for block in self.content if block.type == "text")
        tokens = Tokens(used.input_tokens, used.output_tokens) if used else None
        return _ended(self.stop_reason, text, tokens)


class _Said(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Said = _Said()
    finish_reason: str | None = None


class _CompletionUsage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _CompletionUsage | None = None

    def reply(self) -> Reply:
        choice, used, tokens = self.choices[0], self.usage, None
        # Servers that do not count report zero, which must not pass for free.
        if used and used.prompt_tokens and used.completion_tokens is not None:
            tokens = Tokens(used.prompt_tokens, used.completion_tokens)
        ending = "refusal" if choice.message.refusal else choice.finish_reason
        return _ended(ending, choice.message.content or "", tokens)
