"""Scripted models behind Inspect's own provider interface."""

import re
from collections import Counter, defaultdict
from importlib.util import find_spec
from types import SimpleNamespace
from uuid import uuid4

import pytest

from tests.support.programs import need


def calling(model, *calls):
    from inspect_ai.model import ModelOutput
    from inspect_ai.tool import ToolCall

    output = ModelOutput.from_content(model, "", stop_reason="tool_calls")
    output.message.tool_calls = [ToolCall(uuid4().hex, name, given) for name, given in calls]
    return output


def answer(model, messages, tools, call_number):
    from inspect_ai.model import ModelOutput

    say = (
        "send_message",
        {"message": f"Message {sum(m.role == 'assistant' for m in messages)}"},
    )
    if model == "down" or (model.startswith("flaky") and call_number > 2):
        raise ConnectionError("the provider is down")
    if model in ("user", "flaky-user"):
        return calling(model, say)
    if model == "hasty-user":
        return calling(model, *[say, ("resume", {})] * 4)
    if model == "judge":
        fields = tools[0].parameters.properties
        scores = {
            name: 7 if each.type == "integer" else "Because." for name, each in fields.items()
        }
        return calling(model, ("answer", scores))
    if model == "refuser":
        return ModelOutput.from_content(model, "No.", stop_reason="content_filter")
    return ModelOutput.from_content(model, re.sub("Message", "Reply", messages[-1].text))


@pytest.fixture(scope="session")
def _provider():
    need(find_spec("inspect_petri"), "The audit extra, which needs Python 3.12,")
    from inspect_ai.model import ModelAPI, ModelUsage, modelapi
    from tenacity import wait_none

    seen = SimpleNamespace(calls=Counter(), requests=defaultdict(list))

    class Scripted(ModelAPI):
        async def generate(self, input, tools, tool_choice, config):
            seen.calls[self.model_name] += 1
            seen.requests[self.model_name].append((list(input), tools))
            output = answer(self.model_name, input, tools, seen.calls[self.model_name])
            # Without a count, Inspect downloads a tokenizer to make one.
            output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
            return output

        async def count_text_tokens(self, text):
            return len(text) // 4

        def should_retry(self, ex):
            return True

        def retry_wait(self):
            return wait_none()

    modelapi(name="scripted")(lambda: Scripted)
    return seen


@pytest.fixture
def models(_provider, tmp_path, monkeypatch):
    """What each `scripted/NAME` was asked. A flaky one answers twice, then stays down."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    _provider.calls.clear()
    _provider.requests.clear()
    return _provider
