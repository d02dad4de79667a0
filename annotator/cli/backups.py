"""Backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli.common import DEFAULT_DB, Db, open_study, say

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Copy the whole study to one file. Raters can go on working.

    Example: annotator backup friday.backup
    """
    from annotator.study.backups import back_up

    with open_study(db) as (study, actor):
        back_up(study, actor, file)
        say(f"Backed up {study.name} to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="Written by 'annotator backup'.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Bring a backup back, into a new file or an empty PostgreSQL database.

    Example: annotator restore friday.backup --db postgresql://annotator@localhost/study
    """
    from annotator.study import backups

    backups.restore(file, db)
    with open_study(db) as (study, _):
        say(f"Restored {file} to {study.name}.")
