"""The `annotator` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from annotator import __version__
from annotator.cli.common import say
from annotator.cli.tasks import ByTask
from annotator.errors import AnnotatorError, explain

# The commands of each module, so that one can run without the others being loaded.
COMMANDS = {
    "demo": ("demo",),
    "setup": ("init", "settings", "serve"),
    "imports": ("import",),
    "people": ("invite", "people"),
    "workspace": ("rubric", "practice", "language", "held", "briefing", "masks", "habits"),
    "protocol": ("protocol",),
    "rounds": ("round", "plan", "status"),
    "enrolment": ("enrolment",),
    "review": ("corpus", "seeded", "adjudicate", "trail"),
    "results": ("export", "analyse"),
    "judges": ("judge",),
    "audit": ("audit",),
    "backups": ("backup", "restore"),
}


class _Annotator(ByTask):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _spare_checks(self, ctx)
        return super().parse_args(ctx, args)


def _spare_checks(command: Any, context: Any) -> None:
    """To check that --db is text and --help a flag, Typer would load all of pydantic."""
    for option in command.get_params(context):
        if "--help" in option.opts:
            option.default = False
        elif "--db" in option.opts:
            option.process_value = lambda _context, text: text
    for each in getattr(command, "commands", {}).values():
        _spare_checks(each, context)


def _show_version(asked: bool) -> None:
    if asked:
        say(__version__)
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def app_for(word: str = "") -> typer.Typer:
    """With the commands of the module that has `word`, or else with all."""
    made = typer.Typer(
        help="Check an LLM judge's risk scores against blinded clinicians.",
        cls=_Annotator,
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in [name for name, words in COMMANDS.items() if word in words] or COMMANDS:
        made.add_typer(import_module(f"annotator.cli.{module}").app)
    return made


def __getattr__(name: str) -> typer.Typer:
    """`app`, with every command, is made only for those who ask."""
    if name != "app":
        raise AttributeError(name)
    return app_for()


def main() -> None:
    # Loading libraries makes many objects and no garbage. Searching them for it, as they load and
    # once more at the end, would be a quarter of a small command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Windows gives a pipe or a file its old code page, which lacks most of the world's letters.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not stop a command halfway.
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        app_for("".join(sys.argv[1:2]))(prog_name="annotator")
    except AnnotatorError as error:
        say(error, error=True)
        sys.exit(1)
    except OSError as error:
        say(explain(error), error=True)
        sys.exit(1)
