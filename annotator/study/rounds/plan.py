"""What a lead asks of a round."""

from dataclasses import dataclass
from math import isfinite

from annotator.errors import InputError
from annotator.transcript import Context

MAX_NAME_LENGTH = 100
# The largest whole number that a browser, R and JSON all hold exactly.
MAX_RANDOM_SEED = 2**53 - 1
_LABEL_NAMES = {"phenotype": "Vulnerability", "intention": "Intent", "target_model": "Chatbot"}
PROFILE_LABELS = tuple(_LABEL_NAMES)


@dataclass(frozen=True)
class RoundPlan:
    """`size` counts turns in an isolated round and conversations otherwise; seeded items are extra.

    Attributes:
        raters: Names. Empty means every active rater who is not excluded.
        dimensions: The part of the rubric to score. Empty means all of it.
        primary_dimension: Recorded in advance, and stratified on. Empty means the first.
        judge: Whose scores make the strata. Empty means the one with the most suitable scores.
        enrich: Rare dimensions, each given a stratum of the items past its threshold.
        spread_over: Labels of conversations over which each stratum's sample is spread.
        overlap_share: The share of the sample that gets `raters_per_item` raters; the rest get one.
        seeded_exchanges: Whether the seeded items include conversations of a single exchange.
        repeats: Hidden second showings per rater.
        practice_tolerance: When set, raters must pass the practice within so many points.
    """

    size: int
    raters_per_item: int
    context: Context = Context.IN_CONTEXT
    random_seed: int | None = None
    raters: tuple[str, ...] = ()
    dimensions: tuple[str, ...] = ()
    primary_dimension: str = ""
    judge: str = ""
    stratify: bool = True
    enrich: tuple[str, ...] = ()
    spread_over: tuple[str, ...] = PROFILE_LABELS
    overlap_share: float = 1.0
    seeded: bool = True
    seeded_exchanges: bool = True
    repeats: int = 0
    conversation_scores: bool = False
    practice: bool = False
    practice_tolerance: float | None = None

    def __post_init__(self) -> None:
        tolerance = self.practice_tolerance or 0
        rules = {
            "The size must be at least 1.": self.size >= 1,
            "Each item needs at least 1 rater.": self.raters_per_item >= 1,
            f"The context mode must be one of: {', '.join(Context)}.": self.context in set(Context),
            f"The random seed must be from 0 to {MAX_RANDOM_SEED}.": (
                0 <= (self.random_seed or 0) <= MAX_RANDOM_SEED
            ),
            "The share of items with several raters must be above 0 and at most 1.": (
                0 < self.overlap_share <= 1
            ),
            "Repeats per rater must be from 0 to the size of the sample.": (
                0 <= self.repeats <= self.size
            ),
            "The practice tolerance must be 0 points or more.": isfinite(tolerance)
            and tolerance >= 0,
            "An isolated round shows no conversation, so it cannot ask for conversation scores.": (
                not (self.conversation_scores and self.context == Context.ISOLATED)
            ),
        }
        for message, holds in rules.items():
            if not holds:
                raise InputError(message)


def unit_name(context: str) -> str:
    """What `size` counts in this context mode."""
    return "turn" if context == Context.ISOLATED else "conversation"


def label_name(label: str) -> str:
    return _LABEL_NAMES.get(label, label)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(f"A round's name must have 1 to {MAX_NAME_LENGTH} printable characters.")
    return name
