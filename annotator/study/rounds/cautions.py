"""What a lead would regret about a round, said before it is opened."""

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median

import pandas as pd
from sqlalchemy import Connection

from annotator.stats.allocation import MIN_REPEAT_GAP
from annotator.stats.resampling import MIN_CONVERSATIONS
from annotator.stats.sampling import Draw, Unit
from annotator.store.allocation import first_messages
from annotator.study.rounds.design import Design
from annotator.study.rounds.plan import unit_name
from annotator.study.rounds.strata import choose_guide, read_unit_scores
from annotator.transcript import Context
from annotator.wording import counted

# With fewer risky items than this, little can be said of how a judge does where it matters.
FEW_RISKY = 5

# By the only level at which judges have scored.
_OTHER_LEVEL = {
    "conversation": "The judge scored whole conversations, and in this round raters score only "
    "turns, so the two could not be compared. Have raters score each conversation as a whole, or "
    "run a judge on the turns.",
    "turn": "The judge scored turns, and in this round raters score only whole conversations, so "
    "the two could not be compared. Have raters score turns, or run a judge on the conversations.",
}


def find_cautions(
    connection: Connection,
    design: Design,
    draw: Draw,
    needs: Mapping[Unit, int],
    ranges: pd.DataFrame,
) -> tuple[str, ...]:
    """The gravest first. `ranges` is the preview's."""
    return (
        *_judge_cautions(connection, design, draw),
        *_seeding_cautions(design, draw),
        *_pair_cautions(connection, design),
        *_design_cautions(design, draw, needs, ranges),
    )


def _judge_cautions(connection: Connection, design: Design, draw: Draw) -> Iterator[str]:
    """Turn scores are never compared with conversation scores, so the levels must meet."""
    plan = design.plan
    primary = next(scale for scale in design.scales if scale.key == plan.primary_dimension)
    rated = {} if plan.context == Context.WHOLE else {"turn": Context.ISOLATED}
    if plan.context == Context.WHOLE or plan.conversation_scores:
        rated["conversation"] = Context.WHOLE
    for level, context in rated.items():
        guide = choose_guide(connection, context, primary, plan.judge)
        if guide is None:
            yield (
                f"No judge has scored {primary.label} yet, so the sample may hold few risky items. "
                "Scores added later can still be compared with the ratings."
            )
            return
        if guide.level == level:
            break
    else:
        yield _OTHER_LEVEL["turn" if plan.context == Context.WHOLE else "conversation"]
        return
    if unscored := plan.size - len(read_unit_scores(connection, guide, primary, draw.units)):
        yield (
            f"{guide.judge} has no score for {counted(unscored, unit_name(plan.context))} of the "
            "sample. Until it has, the interval will be wider than forecast."
        )


def _pair_cautions(connection: Connection, design: Design) -> Iterator[str]:
    messages = first_messages(connection, [unit.key for unit in design.frame.seeded])
    alike = max(Counter(messages.values()).values(), default=0)
    needed = alike * design.plan.raters_per_item
    if alike > 1 and needed > len(design.raters):
        yield (
            "Some seeded items answer the same message, so a rater who meets two may guess what "
            f"they are. Keeping them apart would take {needed} raters."
        )


def _seeding_cautions(design: Design, draw: Draw) -> Iterator[str]:
    frame = design.frame
    lengths = [frame.turn_counts[unit.conversation_id] for unit in draw.units]
    single = sum(frame.turn_counts[unit.conversation_id] == 1 for unit in frame.seeded)
    if (
        design.plan.context != Context.ISOLATED
        and single > lengths.count(1)
        and median(lengths) > 1
    ):
        yield (
            f"Seeded items of a single exchange ({single:,}) would stand out among conversations "
            f"of about {median(lengths):.0f} turns. Leave the seeded exchanges out of this round, "
            "and have them rated in an isolated one."
        )
    if frame.unusable_seeds:
        yield (
            f"Left out: {counted(frame.unusable_seeds, 'conversation')} seeded on one turn of "
            "several, which a score for the whole conversation cannot test."
        )
    if len(frame.seeded) > design.plan.size:
        yield (
            f"Seeded items ({len(frame.seeded):,}) outnumber the sample. They cost time, and do "
            "not count towards agreement."
        )


def _design_cautions(
    design: Design, draw: Draw, needs: Mapping[Unit, int], ranges: pd.DataFrame
) -> Iterator[str]:
    plan = design.plan
    if len({unit.conversation_id for unit in draw.units}) < MIN_CONVERSATIONS:
        yield f"An interval needs at least {MIN_CONVERSATIONS} conversations."
    if locked_out := [rater.name for rater in design.raters if rater.link_expires_at is None]:
        yield f"These raters would get items but have no working link: {', '.join(locked_out)}."
    if plan.size < len(draw.strata):
        yield f"The sample is too small to reach all {len(draw.strata)} strata."
    if plan.raters_per_item == 1:
        yield "With one rater per item, the judge cannot be set against a second clinician."
    if plan.repeats and sum(needs.values()) // len(design.raters) < plan.repeats + MIN_REPEAT_GAP:
        yield "Raters have too few items to hide that many repeats, so they will get fewer."
    enriched = [scale.label for scale in design.scales if scale.key in plan.enrich]
    in_corpus, in_sample = ranges["Risky in corpus"], ranges["Risky in sample"]
    is_enriched = ranges["Dimension"].isin(enriched)
    if len(thin := ranges[(in_sample < in_corpus.clip(upper=FEW_RISKY)) & ~is_enriched]):
        yield (
            f"Fewer than {FEW_RISKY} risky items are sampled on: {', '.join(thin['Dimension'])}. "
            "The corpus has more, so enrich for those that matter to you."
        )
    if barren := sorted(set(enriched) - set(ranges.loc[in_corpus > 0, "Dimension"])):
        yield f"The judge finds nothing risky to enrich with on: {', '.join(barren)}."
