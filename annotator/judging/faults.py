"""What a provider's error means for the item and for the run."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from annotator.judging.calls import Remedy, Reply, Status, Tokens
from annotator.judging.endpoints import Endpoint
from annotator.store.clock import now

_OVERFLOW = re.compile(
    r"context[_ ](length|window|size|limit)|(prompt|input) is too long|request_too_large", re.I
)
_FILTERED = re.compile(r"content[_ ](filter|policy|management)|moderation|flagged", re.I)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance", re.I)
_BAD_KEY = re.compile(r"authentication_error|invalid_api_key|api key not valid", re.I)
# The provider turned these away before any model ran.
_UNBILLED = {*range(300, 408), *range(409, 499), 503, 529}
_MAX_DETAIL = 300


def explain(
    endpoint: Endpoint, key: str, code: int, body: object, headers: Mapping[str, str]
) -> Reply:
    """`code` is the HTTP status; under 200, the body's own code stands in for it."""
    error = body.get("error", body) if isinstance(body, dict) else body
    fields = error if isinstance(error, dict) else {}
    tokens = Tokens() if code in _UNBILLED else None
    if code == 200:
        inner = str(fields.get("code"))
        code = int(inner) if re.fullmatch(r"[45]\d\d", inner) else 502
    message = " ".join(str(fields.get("message") or error or "").replace(key, "[key]").split())
    status, remedy, cause = _classify(code, str(error))
    if code == 401 or _BAD_KEY.search(str(error)):
        # Providers quote part of a wrong key back, so their own words are dropped.
        detail = f"{endpoint.host} did not accept the key in {endpoint.key_variable}."
        return Reply(Status.ERROR, detail=detail, tokens=tokens, remedy=Remedy.STOP)
    detail = f"{cause} (HTTP {code}): {message[:_MAX_DETAIL]}".removesuffix(": ")
    return Reply(status, "", detail, tokens, remedy, _retry_after(headers))


def unanswered(endpoint: Endpoint, *, timed_out: bool) -> Reply:
    cause = "did not answer in time" if timed_out else "could not be reached"
    return Reply(Status.ERROR, detail=f"{endpoint.host} {cause}.", remedy=Remedy.RETRY)


def _classify(code: int, said: str) -> tuple[Status, Remedy, str]:
    if code == 402 or _NO_CREDIT.search(said):
        return Status.ERROR, Remedy.STOP, "The account has no credit"
    if code == 429:
        return Status.ERROR, Remedy.SLOW_DOWN, "Rate limited"
    if code == 413 or _OVERFLOW.search(said):
        return Status.ERROR, Remedy.SKIP, "Too long for the model's context"
    if _FILTERED.search(said):
        return Status.REFUSED, Remedy.NONE, "Stopped by the provider's filter"
    if code in (408, 409) or code >= 500:
        return Status.ERROR, Remedy.RETRY, "The provider failed"
    if code < 400:
        return Status.ERROR, Remedy.STOP, "The server redirects elsewhere; give its final address"
    if code in (403, 404, 405):
        return Status.ERROR, Remedy.STOP, "The model or address is wrong, or closed to this key"
    return Status.ERROR, Remedy.NONE, "The provider rejected the request"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from either form of the standard header or from OpenAI's finer one."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(headers[name]) / per_second):
                return max(seconds, 0)
    with suppress(KeyError, ValueError, TypeError):
        return max((parsedate_to_datetime(headers["retry-after"]) - now()).total_seconds(), 0)
    return None
