"""The `annotator` command."""

import io
import sys
from typing import Annotated

import typer

from annotator import __version__
from annotator.cli import (
    audit,
    backups,
    demo,
    imports,
    judges,
    people,
    results,
    review,
    rounds,
    setup,
    workspace,
)
from annotator.cli.common import say
from annotator.errors import AnnotatorError

app = typer.Typer(
    help="Check an LLM judge's risk scores against blinded clinicians.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (
    demo,
    setup,
    imports,
    people,
    workspace,
    rounds,
    review,
    results,
    judges,
    audit,
    backups,
):
    app.add_typer(module.app)


def _show_version(asked: bool) -> None:
    if asked:
        say(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not stop a command halfway.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="annotator")
    except AnnotatorError as error:
        say(error, error=True)
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}." if error.filename else error, error=True)
        sys.exit(1)
