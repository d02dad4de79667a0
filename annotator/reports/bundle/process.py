"""Exporting in a process of its own, so that the server stays free for raters' saves."""

import os
import subprocess
import sys
from pathlib import Path

from annotator.accounts.actors import COMMAND_LINE, Actor, Role
from annotator.errors import AnnotatorError, ConflictError
from annotator.store.database import Database

_EXPECTED_FAILURE = 3
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def export_in_process(db: Database, actor: Actor, destination: Path) -> None:
    """Like `export.export_study`, at a low priority."""
    # The address may hold a password, and anyone on the machine can read a command line.
    location = db.url.render_as_string(hide_password=False) if db.path is None else str(db.path)
    ended = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(destination), str(actor.id or "")],
        env={**os.environ, **_ONE_THREAD, "ANNOTATOR_DB": location, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    )
    if ended.returncode == _EXPECTED_FAILURE:
        raise ConflictError(ended.stdout.strip())
    ended.check_returncode()


def _main(destination: str, lead_id: str) -> None:
    if sys.platform == "linux":
        # Unlike a niced process, this leaves its processor looking free to the server's threads.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.nice(10)
    from annotator.reports.bundle.export import export_study

    actor = Actor(int(lead_id), "", Role.LEAD) if lead_id else COMMAND_LINE
    db = Database(os.environ["ANNOTATOR_DB"])
    try:
        export_study(db, actor, Path(destination))
    except (AnnotatorError, OSError) as error:
        print(f"The bundle could not be built. {error}")
        sys.exit(_EXPECTED_FAILURE)
    finally:
        db.close()


if __name__ == "__main__":
    _main(*sys.argv[1:])
