"""Commands that write the bundle."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from annotator.cli.common import (
    DEFAULT_DB,
    Db,
    OwnModels,
    open_study,
    own_models,
    progress_bar,
    say,
)
from annotator.cli.imports import Across, Dimension, Encoding, Missing, SkipInvalid, choice_of
from annotator.cli.people import say_doubtful_names
from annotator.errors import InputError
from annotator.extras import how_to_add

if TYPE_CHECKING:
    from annotator.reports.bundle.writing import Written
    from annotator.worker import Worker

app = typer.Typer()

_LARGE_TABLES_BYTES = 2_000_000


def _possible(cross_check: bool) -> bool:
    """Before the work, since an export may be logged as a look at held-out figures."""
    if cross_check and not (find_spec("pingouin") and find_spec("krippendorff")):
        raise InputError(f"--cross-check needs the cross-check extra. {how_to_add('cross-check')}")
    return cross_check


Destination = Annotated[
    Path, typer.Argument(metavar="DIR", help="The folder to write, or a file ending in .zip.")
]
Files = list[Path] | None
CrossCheck = Annotated[
    bool,
    typer.Option(
        "--cross-check",
        help="Work out ICCs, alphas, kappa and AUC again with pingouin, krippendorff and "
        "scikit-learn, and fail if any differs. Needs the cross-check extra.",
        callback=_possible,
    ),
]


@app.command()
def export(
    destination: Destination = Path("exports/bundle"),
    cross_check: CrossCheck = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Write the study's report, statistics and data, with raters pseudonymised.

    Example: annotator export exports/pilot
    """
    from annotator.reports.bundle.export import export_study
    from annotator.study.held_out import unseen_in_export
    from annotator.study.rater_names.places import list_doubtful_places

    with open_study(db) as (study, actor), progress_bar() as progress, _helper() as helper:
        say_doubtful_names(list_doubtful_places(study, actor))
        for judge in unseen_in_export(study, actor):
            say(f"This export is logged as a look at the held-out figures of {judge}.")
        written = export_study(study, actor, destination, progress, helper)
    _summarise(written, destination)
    if cross_check:
        _cross_check(written)


@app.command()
def analyse(
    command: typer.Context,
    destination: Destination,
    ratings: Annotated[Files, typer.Option(metavar="FILE", help="Experts' ratings.")] = None,
    judge_scores: Annotated[Files, typer.Option(metavar="FILE", help="Judges' scores.")] = None,
    seeds: Annotated[Files, typer.Option(metavar="FILE", help="Seeded items.")] = None,
    metadata: Annotated[Files, typer.Option(metavar="FILE", help="Conversations' labels.")] = None,
    measures: Annotated[Files, typer.Option(metavar="FILE", help="Outside measures.")] = None,
    rubric: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="By default the manifest's, or else sim-vail."),
    ] = None,
    manifest: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A bundle's manifest.json. It gives the random seeds, the settings and "
            "every table not named here.",
        ),
    ] = None,
    own_model: OwnModels = None,
    cross_check: CrossCheck = False,
    dimension: Dimension = "",
    across: Across = None,
    encoding: Encoding = "",
    missing: Missing = None,
    skip_invalid: SkipInvalid = False,
) -> None:
    """Write the same bundle from files alone. It needs no study and no transcripts.

    Each table's option may be repeated. Raters keep the names that the files give them.

    Example: annotator analyse exports/pilot --ratings ratings.csv --judge-scores judge.csv
    """
    with _helper([*(ratings or ()), *(judge_scores or ())]) as helper:
        from annotator.analysis.ranking import with_own_models
        from annotator.reports.bundle.writing import write_bundle
        from annotator.study.importing.bundle_files import study_data_from_files

        data = study_data_from_files(
            ratings=ratings or (),
            judge_scores=judge_scores or (),
            seeds=seeds or (),
            metadata=metadata or (),
            measures=measures or (),
            rubric=rubric,
            manifest=manifest,
            choice=choice_of(command.params),
            skip_invalid=skip_invalid,
            notify=say,
        )
        if own_model:
            data = with_own_models(data, own_models(own_model))
        with progress_bar() as progress:
            written = write_bundle(data, destination, progress, helper)
    _summarise(written, destination)
    if cross_check:
        _cross_check(written)


@contextmanager
def _helper(tables: Sequence[Path] = ()) -> Iterator["Worker | None"]:
    """A second process for the analysis. For large tables it starts now, to load as they do."""
    from annotator.worker import Worker

    with closing(Worker("annotator.analysis.results", "sklearn.cluster")) as helper:
        second_core = (os.cpu_count() or 1) > 1
        size = sum(each.stat().st_size for each in tables if each.is_file())
        if second_core and size > _LARGE_TABLES_BYTES:
            helper.start()
        yield helper if second_core else None


def _summarise(written: "Written", destination: Path) -> None:
    from annotator.cli.blocks import say_blocks
    from annotator.views.verdicts import brief_blocks

    if verdicts := brief_blocks(written.results):
        say_blocks(verdicts)
        say()
    say(f"Wrote {len(written.results.statistics):,} statistics and the report to {destination}.")
    if written.fault:
        say(written.fault, error=True)
    if destination.is_dir():
        say(f"Open {destination / 'summary.html'} for the answer, and report.html for the detail.")


def _cross_check(written: "Written") -> None:
    from annotator.analysis.cross_check import cross_check

    checked, differing = cross_check(written.results)
    for (about, statistic, estimate), value in differing:
        place = (about.analysis, about.level, about.dimension, about.source_a, about.source_b)
        say(f"{statistic} of {', '.join(filter(None, place))}: {estimate.value}, library {value}")
    say(f"{checked - len(differing):,} of {checked:,} figures agree with the libraries.")
    if differing:
        raise typer.Exit(1)
