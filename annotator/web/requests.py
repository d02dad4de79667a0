"""What every route needs: the study, the visitor, and expected failures as responses."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response

from annotator import errors
from annotator.accounts.actors import Actor
from annotator.accounts.links import LINK_LIFETIME
from annotator.accounts.permissions import Permission, holders, may
from annotator.accounts.sign_in import Visitor, recognise
from annotator.rating.language import words_of
from annotator.store.database import Database
from annotator.words import Sentence, Words

COOKIE = "annotator"
DATABASE = "annotator.database"
_VISITOR = "annotator.visitor"

_STATUS = {
    errors.NotAllowedError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.UnavailableError: 503,
}


def database(request: HTTPConnection) -> Database:
    db: Database = request.scope[DATABASE]
    return db


def visitor(request: HTTPConnection) -> Visitor | None:
    """Reads the database once a request, so call it from a plain `def` route or a worker thread."""
    if _VISITOR not in request.scope:
        request.scope[_VISITOR] = recognise(database(request), request.cookies.get(COOKIE))
    found: Visitor | None = request.scope[_VISITOR]
    return found


def words_for(request: HTTPConnection, *, address_first: bool = False) -> Words:
    """What to say things in to this browser. Reads the database, as `visitor` does.

    A rater's own choice comes first, then the address, then the browser's list of languages.
    A page that changes language by its address needs `address_first`.
    """
    named = request.query_params.get("language", "")
    found = None if named and address_first else visitor(request)
    accepted = re.findall(r"(?:^|,)\s*([\w-]+)", request.headers.get("accept-language", ""))
    return words_of(database(request), found.actor.id if found else None, [named, *accepted])


def signed_in(request: HTTPConnection, permission: Permission) -> Actor:
    """The visitor, if they have `permission` and a working link; otherwise NotAllowedError."""
    found = visitor(request)
    if found is None or not found.link_works or not may(found.actor.role, permission):
        who = holders(permission)
        raise errors.NotAllowedError(f"Open your personal {who}'s link in this browser first.")
    return found.actor


def keep_secret(request: HTTPConnection, response: Response, name: str, secret: str) -> None:
    """In a cookie that scripts cannot read, and that goes to this app alone."""
    response.set_cookie(
        name,
        secret,
        max_age=int(LINK_LIFETIME.total_seconds()),
        path=_prefix(request) or "/",
        secure=_is_secure(request),
        httponly=True,
        samesite="lax",
    )


def app_address(request: HTTPConnection) -> str:
    """As this browser reaches the app, which may be through a proxy."""
    return f"http{'s' * _is_secure(request)}://{request.url.netloc}{_prefix(request)}"


def _prefix(request: HTTPConnection) -> str:
    prefix = request.headers.get("x-forwarded-prefix", "")
    return prefix if re.fullmatch(r"(/[\w.~\-]+)+", prefix) else ""


def _is_secure(request: HTTPConnection) -> bool:
    return "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))


def error_response(request: HTTPConnection, error: Exception) -> Response:
    status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 400)
    # The cause names the database's host or file, which is no business of a visitor.
    text = "The study cannot be reached now. Try again shortly." if status == 503 else str(error)
    if any(isinstance(each, Sentence) for each in error.args):
        text = words_for(request).explain(error)
    return PlainTextResponse(text, status)
