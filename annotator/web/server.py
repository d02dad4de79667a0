"""The app, put together and served."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from annotator.errors import AnnotatorError
from annotator.shipped import STREAMLIT_CONFIG
from annotator.store.database import Database
from annotator.web import joining
from annotator.web.guard import Guard
from annotator.web.requests import error_response
from annotator.web.shell import show_app


def _routes(module: str) -> list:  # type: ignore[type-arg]
    try:
        return list(import_module(module).ROUTES)
    except ImportError as error:
        print("not mounted:", module, error)
        return []


def serve(db: Database, host: str, port: int) -> None:
    """Blocks until the process is stopped."""

    def page() -> None:
        show_app(db)

    app = st.App(
        page,
        routes=[
            *joining.ROUTES,
            *_routes("annotator.web.rater.routes"),
            *_routes("annotator.web.lead.downloads"),
            *_routes("annotator.web.lead.judges.download"),
        ],
        middleware=[Middleware(Guard, db=db)],
        exception_handlers={AnnotatorError: error_response},
    )
    options = dict(_flatten(tomllib.loads(STREAMLIT_CONFIG.read_text(encoding="utf-8"))))
    app.run(config={**options, "server.address": host, "server.port": port})


def _flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
