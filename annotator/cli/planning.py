"""`annotator round create`, which also previews a round and proposes its size."""

from __future__ import annotations

from typing import Annotated

import typer
from typer import Option

from annotator.cli.common import DEFAULT_DB, Db, open_study, say
from annotator.cli.frames import show_frame
from annotator.errors import InputError
from annotator.transcript import Context

Keys = list[str] | None


def create(
    name: Annotated[str, typer.Argument(help="A name for the round.")],
    raters_per_item: Annotated[int, Option(help="How many different raters score each item.")] = 2,
    size: Annotated[int | None, Option(help="Turns if isolated, otherwise conversations.")] = None,
    width: Annotated[
        float | None, Option(help="Instead of a size: the ICC interval's width.")
    ] = None,
    hours: Annotated[float | None, Option(help="Instead of a size: hours for each rater.")] = None,
    context: Annotated[Context, Option(help="What a rater sees.")] = Context.IN_CONTEXT,
    random_seed: Annotated[int | None, Option(help="Chosen and stored if left out.")] = None,
    preview: Annotated[bool, Option("--preview", help="Show the plan and open nothing.")] = False,
    rater: Annotated[Keys, Option(metavar="NAME", help="Only these raters; repeatable.")] = None,
    dimension: Annotated[Keys, Option(metavar="KEY", help="Only these scales; repeatable.")] = None,
    primary_dimension: Annotated[str, Option(metavar="KEY", help="Default: the first.")] = "",
    judge: Annotated[str, Option(metavar="NAME", help="Whose scores make the strata.")] = "",
    stratify: Annotated[bool, Option(help="Sample each score level equally.")] = True,
    enrich: Annotated[Keys, Option(metavar="KEY", help="A rare dimension; repeatable.")] = None,
    spread_over: Annotated[
        Keys, Option(metavar="LABEL", help="Instead of SIM-VAIL's three labels; repeatable.")
    ] = None,
    overlap_share: Annotated[float, Option(help="Share of items with several raters.")] = 1.0,
    seeded: Annotated[bool, Option(help="Mix in the seeded items, on top of the size.")] = True,
    seeded_exchanges: Annotated[bool, Option(help="Also those of a single exchange.")] = True,
    repeats: Annotated[int, Option(help="Hidden second showings for each rater.")] = 0,
    conversation_scores: Annotated[
        bool, Option("--conversation-scores", help="Also score each conversation as a whole.")
    ] = False,
    practice: Annotated[bool, Option("--practice", help="Begin with the practice items.")] = False,
    practice_tolerance: Annotated[
        float | None, Option(help="Require a pass in practice, within so many points.")
    ] = None,
    expected_icc: Annotated[float | None, Option(help="For the forecast.")] = None,
    reading_seconds: Annotated[
        float | None, Option(help="To read a turn, for the forecast.")
    ] = None,
    scale_seconds: Annotated[
        float | None, Option(help="To score a scale, for the forecast.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Draw a sample, share it among the raters, and open the round.

    Example: annotator round create main --size 40 --raters-per-item 2
    """
    from annotator.study.rounds.forecast import Assumptions, propose_size
    from annotator.study.rounds.opening import create_round
    from annotator.study.rounds.plan import PROFILE_LABELS, RoundPlan
    from annotator.study.rounds.planner import preview_round

    if [size, width, hours].count(None) != 2:
        raise InputError("Give one of --size, --width and --hours.")
    guesses = {
        "icc": expected_icc,
        "reading_seconds": reading_seconds,
        "scale_seconds": scale_seconds,
    }
    assumed = Assumptions(**{key: value for key, value in guesses.items() if value is not None})
    plan = RoundPlan(
        size=max(1, repeats) if size is None else size,
        raters_per_item=raters_per_item,
        context=context,
        random_seed=random_seed,
        raters=tuple(rater or ()),
        dimensions=tuple(dimension or ()),
        primary_dimension=primary_dimension,
        judge=judge,
        stratify=stratify,
        enrich=tuple(enrich or ()),
        spread_over=tuple(spread_over or PROFILE_LABELS),
        overlap_share=overlap_share,
        seeded=seeded,
        seeded_exchanges=seeded_exchanges,
        repeats=repeats,
        conversation_scores=conversation_scores,
        practice=practice,
        practice_tolerance=practice_tolerance,
    )
    with open_study(db) as (study, actor):
        if size is None:
            plan = propose_size(study, actor, plan, assumed, width=width, hours=hours)
        planned = preview_round(study, actor, plan, assumed)
        plan = planned.design.plan
        if not preview:
            say(f"Opened the round {create_round(study, actor, name, plan).name}.")
    say(planned.summary)
    for label, figure in {**planned.figures, "Random seed": plan.random_seed}.items():
        say(f"{label}: {figure}")
    if preview:
        show_frame(planned.strata, "Strata")
        show_frame(planned.ranges, "The judge's scores")
        show_frame(planned.spread, "Spread")
    for caution in planned.cautions:
        say(f"Warning: {caution}")
    if preview:
        seed = plan.random_seed
        say(f"\nTo open this very sample, replace --preview with --random-seed {seed}.")
