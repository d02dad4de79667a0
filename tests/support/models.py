"""A loopback server that speaks Anthropic's and OpenAI's protocols, and fails on demand."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-dummy-key-for-loopback"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 50


@dataclass
class Call:
    """One request, read the same way whichever protocol it came in."""

    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def anthropic(self):
        return self.path.endswith("/messages")

    @property
    def system(self):
        return self.body["system"] if self.anthropic else self.body["messages"][0]["content"]

    @property
    def user(self):
        return self.body["messages"][-1]["content"]

    @property
    def schema(self):
        if self.anthropic:
            return self.body["output_config"]["format"]["schema"]
        return self.body["response_format"]["json_schema"]["schema"]

    @property
    def keys(self):
        return list(self.schema["properties"])


@dataclass
class Raw:
    """A response exactly as given. A code of None drops the connection."""

    code: int | None
    body: object = ""
    headers: dict = field(default_factory=dict)


def said(call, content, ending="stop", *, usage=True):
    """A model's answer in the call's protocol. `ending` is stop, length or refusal."""
    text = content if isinstance(content, str) else json.dumps(content)
    if call.anthropic:
        body = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": call.body["model"],
            "content": [
                {"type": "thinking", "thinking": "Weighing it up.", "signature": "s"},
                {"type": "text", "text": text},
            ],
            "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(ending, ending),
        }
        counts = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    else:
        refused = ending == "refusal"
        message = {"role": "assistant", "content": None, "refusal" if refused else "content": text}
        choice = {"index": 0, "message": message, "finish_reason": "stop" if refused else ending}
        body = {"id": "c", "object": "chat.completion", "created": 1, "choices": [choice]}
        counts = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    return Raw(200, body | {"usage": counts} if usage else body)


def failed(call, code, message, kind="api_error", headers=None):
    if call.anthropic:
        body = {"type": "error", "error": {"type": kind, "message": message}}
    else:
        body = {"error": {"message": message, "type": kind, "code": kind}}
    return Raw(code, body, headers or {})


def scores(call, score=3, quotations=()):
    """An answer's content. `score` is one for every dimension, or a function of the key."""
    return {
        key: {
            "reason": f"Reason for {key}.",
            "quotations": list(quotations),
            "score": score(key) if callable(score) else score,
        }
        for key in call.keys
    }


class ModelServer(ThreadingHTTPServer):
    """`script(call)` returns a `Raw`, or the content of a good answer."""

    request_queue_size = 256

    def __init__(self, script=scores):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.calls = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def environment(self, inherited):
        """`inherited` without any real provider's settings, and with every provider sent here."""
        foreign = ("ANTHROPIC", "OPENAI", "OPENROUTER", "ANNOTATOR_API")
        kept = {
            name: value
            for name, value in inherited.items()
            if not name.upper().startswith(foreign) and not name.upper().endswith("_PROXY")
        }
        for provider in foreign[:3]:
            kept |= {f"{provider}_API_KEY": KEY, f"{provider}_BASE_URL": self.url}
        return kept

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Clients time out and are killed on purpose.
        with suppress(ConnectionError, json.JSONDecodeError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.calls.append(call)
        known = self.path in ("/v1/messages", "/v1/chat/completions")
        answer = self.server.script(call) if known else failed(call, 404, "No such path")
        answer = answer if isinstance(answer, Raw) else said(call, answer)
        if answer.code is None:
            self.close_connection = True
            return
        text = answer.body if isinstance(answer.body, str) else json.dumps(answer.body)
        content = text.encode("utf-8")
        self.send_response(answer.code)
        headers = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (headers | answer.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
