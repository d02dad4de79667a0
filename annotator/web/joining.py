"""The routes open to anyone: following a personal link, and the health check."""

import re

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from annotator.accounts.links import LINK_LIFETIME
from annotator.accounts.sign_in import sign_in
from annotator.web.requests import COOKIE, database


def _join(request: Request) -> Response:
    secret = sign_in(database(request), request.path_params["secret"])
    # Relative, so that it holds behind a proxy that serves the app under a sub-path.
    response = RedirectResponse("../", 303, {"Referrer-Policy": "no-referrer"})
    prefix = request.headers.get("x-forwarded-prefix", "")
    response.set_cookie(
        COOKIE,
        secret,
        max_age=int(LINK_LIFETIME.total_seconds()),
        path=prefix if re.fullmatch(r"(/[\w.~\-]+)+", prefix) else "/",
        secure="https" in (request.url.scheme, request.headers.get("x-forwarded-proto")),
        httponly=True,
        samesite="lax",
    )
    return response


def _health(request: Request) -> Response:
    database(request).version()
    return PlainTextResponse("ok")


ROUTES = [Route("/join/{secret}", _join), Route("/health", _health)]
