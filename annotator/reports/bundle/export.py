"""A study's bundle, or its summary alone, with raters pseudonymised."""

from collections.abc import Callable
from pathlib import Path

from annotator.accounts.actors import Actor
from annotator.analysis.analyses import Progress
from annotator.analysis.results import Results
from annotator.reports.bundle.destination import staged
from annotator.reports.bundle.writing import Written, write_bundle
from annotator.reports.documents import drawn_summary
from annotator.reports.figures import renderer
from annotator.store.database import Database
from annotator.store.events import record_event
from annotator.store.scratch import despite_erasures
from annotator.study.rater_names.hiding import exportable_data
from annotator.worker import Worker


def export_study(
    db: Database,
    actor: Actor,
    destination: Path,
    progress: Progress | None = None,
    helper: Worker | None = None,
) -> Written:
    """Write the bundle to a folder or a .zip file."""

    def write(check: Callable[[], None]) -> Written:
        data = exportable_data(db, actor)
        with staged(destination, db, check) as folder:
            return write_bundle(data, folder, progress, helper)

    written = despite_erasures(db, write)
    ratings = len(written.results.evidence.ratings)
    with db.write() as connection:
        record_event(connection, actor.id, "exported the bundle", ratings=ratings)
    return written


def export_summary(db: Database, actor: Actor) -> str:
    """The bundle's `summary.html`, without the wait for its other analyses."""
    with renderer() as draw:
        page = drawn_summary(Results(exportable_data(db, actor)), draw)
    with db.write() as connection:
        record_event(connection, actor.id, "exported the summary")
    return page
