"""Writes docs/commands.md from the commands themselves: `python -m tests.cli.reference`."""

import inspect
from pathlib import Path

import typer

from annotator.cli.main import app

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"

_HEAD = """# Commands

`--db PATH_OR_URL` or `ANNOTATOR_DB` names the study; the default is `study.db`. An expected failure
prints one message and exits with 1. This page is generated from the commands' own `--help`.
"""


def commands(group=None, name="annotator"):
    """Every command that does something, by its full name."""
    group = group or typer.main.get_command(app)
    if not hasattr(group, "commands"):
        return {name: group}
    visible = [(word, each) for word, each in group.commands.items() if not each.hidden]
    return {k: v for word, each in visible for k, v in commands(each, f"{name} {word}").items()}


def reference():
    return "\n".join([_HEAD, *(_section(name, each) for name, each in commands().items())])


def _section(name, command):
    text, _, example = inspect.cleandoc(command.help).replace("\b\n", "").partition("Example:")
    lines = [f"## {name}\n", f"{text.strip()}\n", f"```sh\n{' '.join(example.split())}\n```\n"]
    shown = [each for each in command.params if each.envvar != "ANNOTATOR_DB" and not each.hidden]
    rows = [_row(each, typer.Context(command)) for each in shown]
    if rows:
        lines += ["| Argument | Meaning |", "|---|---|", *rows, ""]
    return "\n".join(lines)


def _row(parameter, context):
    usage, meaning = (
        " ".join(cell.split()).replace("|", "\\|") for cell in parameter.get_help_record(context)
    )
    return f"| `{usage}` | {meaning} |"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
