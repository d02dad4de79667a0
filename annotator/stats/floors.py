"""When scores pile up at one value, a few conversations carry all the information."""

import numpy as np

from annotator.stats.estimate import Floats, Ints, round_half_up

# Found with benchmarks/coverage.py.
MIN_INFORMATIVE = 20
FLOOR_SHARE = 0.8


def commonest(scores: Floats) -> tuple[float, float]:
    """The commonest whole score, and its share of at least one score."""
    values, counts = np.unique(round_half_up(scores), return_counts=True)
    return float(values[counts.argmax()]), float(counts.max() / len(scores))


def informative_conversations(conversation: Ints, *scores: Floats) -> int:
    """Conversations with any score off the commonest. All the arrays are parallel."""
    if len(conversation) == 0:
        return 0
    table = round_half_up(np.column_stack(scores))
    values, counts = np.unique(table, return_counts=True)
    # Taking the worst of equally common scores keeps the count the same on a reversed scale.
    return min(
        len(np.unique(conversation[(table != value).any(axis=1)]))
        for value in values[counts == counts.max()]
    )


def interval_caution(conversation: Ints, *scores: Floats) -> str:
    """Why an interval from these scores is unreliable, or ""."""
    found = informative_conversations(conversation, *scores)
    if found >= MIN_INFORMATIVE:
        return ""
    if caution := size_caution(len(np.unique(conversation))):
        return caution
    return (
        f"Interval unreliable: it needs {MIN_INFORMATIVE} conversations off the commonest score "
        f"and has {found}."
    )


def size_caution(conversations: int) -> str:
    if conversations >= MIN_INFORMATIVE:
        return ""
    return f"Small group, so any interval is unreliable: under {MIN_INFORMATIVE} conversations."


def floor_flag(*scores: Floats) -> str:
    """A caution if over 80% of any one source's scores are at one value, or ""."""
    piles = [commonest(each) for each in scores if len(each)]
    value, share = max(piles, key=lambda pile: pile[1], default=(0.0, 0.0))
    if share <= FLOOR_SHARE:
        return ""
    return f"Floor: {share:.0%} of one source's scores are {value:g}, which holds down the ICC."
