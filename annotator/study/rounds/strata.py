"""Sorting the frame into strata by a judge's scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor

from sqlalchemy import Connection, case, func, literal, select

from annotator.errors import InputError
from annotator.rubric import Dimension
from annotator.stats.sampling import Unit
from annotator.store.tables.scores import judge_scores, judges
from annotator.transcript import WHOLE, Context

MAX_LEVELS = 10
UNSTRATIFIED = "all"
NOT_SCORED = "not scored"

_SCORED = (judge_scores.c.run == 1, judge_scores.c.score.is_not(None))


@dataclass(frozen=True)
class Guide:
    """The judge whose scores make the strata, and the level (turn or conversation) they are at."""

    judge: str
    level: str


def choose_guide(
    connection: Connection, context: str, dimension: Dimension, judge: str = ""
) -> Guide | None:
    """Prefers scores at the level that is sampled, an untuned judge, and then the most scores.

    Ties go by name, so the order of imports makes no difference. None when no judge has scored
    the dimension.
    """
    level = case((judge_scores.c.turn == WHOLE, "conversation"), else_="turn").label("level")
    scored = select(judges.c.name, judges.c.tuned, level).join(judge_scores)
    each = scored.where(judge_scores.c.dimension == dimension.key, *_SCORED).subquery()
    rows = connection.execute(select(each, func.count().label("scores")).group_by(*each.c)).all()
    wanted = "turn" if context == Context.ISOLATED else "conversation"
    ranked = sorted(rows, key=lambda row: (row.level != wanted, row.tuned, -row.scores, row.name))
    for row in ranked:
        if judge in ("", row.name):
            return Guide(row.name, row.level)
    if judge:
        others = ", ".join(sorted({row.name for row in rows})) or "none"
        raise InputError(
            f"No judge called '{judge}' has scored {dimension.label}. Those that have: {others}."
        )
    return None


def read_unit_scores(
    connection: Connection, guide: Guide, dimension: Dimension, units: Sequence[Unit]
) -> dict[tuple[str, int], float]:
    """Each scored unit's score. The units are all turns, or all conversations.

    By turn scores a conversation takes its riskiest; by conversation scores a turn takes its
    conversation's.
    """
    conversation, turn, score = judge_scores.c["conversation_id", "turn", "score"]
    by_turn = guide.level == "turn" and any(unit.turn != WHOLE for unit in units)
    riskiest = func.max if dimension.higher_is == "worse" else func.min
    query = (
        select(conversation, turn, score)
        if by_turn
        else select(conversation, literal(WHOLE), riskiest(score)).group_by(conversation)
    )
    query = query.join_from(judge_scores, judges).where(
        judges.c.name == guide.judge,
        judge_scores.c.dimension == dimension.key,
        turn > WHOLE if guide.level == "turn" else turn == WHOLE,
        *_SCORED,
    )
    known = {(key, at): value for key, at, value in connection.execute(query).all()}
    if by_turn:
        return {key: known[key] for unit in units if (key := unit.key) in known}
    return {
        unit.key: known[whole]
        for unit in units
        if (whole := (unit.conversation_id, WHOLE)) in known
    }


def stratify(
    connection: Connection,
    units: Sequence[Unit],
    guide: Guide | None,
    by: Dimension | None,
    enrich: Sequence[Dimension],
) -> list[Unit]:
    """Give each unit one stratum: the rarest enriched dimension it is high on, else its level."""
    if guide is None:
        return [replace(unit, stratum=UNSTRATIFIED) for unit in units]
    names = dict.fromkeys((unit.key for unit in units), NOT_SCORED if by else UNSTRATIFIED)
    if by:
        scores = read_unit_scores(connection, guide, by, units)
        names |= {key: _level(by, score) for key, score in scores.items()}
    risky = {
        f"risky: {each.label}": past_threshold(
            each, read_unit_scores(connection, guide, each, units)
        )
        for each in enrich
    }
    for name in sorted(risky, key=lambda name: (-len(risky[name]), name)):
        names |= dict.fromkeys(risky[name], name)
    return [replace(unit, stratum=names[unit.key]) for unit in units]


def past_threshold(
    dimension: Dimension, scores: Mapping[tuple[str, int], float]
) -> set[tuple[str, int]]:
    threshold = dimension.risk_threshold
    return {key for key, score in scores.items() if dimension.as_risk(score) >= threshold}


def stratum_order(name: str) -> tuple[bool, int, str]:
    """Sorts score levels by number, before the other strata."""
    words = name.split()
    is_level = words[:1] == ["score"]
    return not is_level, int(words[1]) if is_level else 0, name


def _level(dimension: Dimension, score: float) -> str:
    width = (
        1 if len(dimension.points) <= MAX_LEVELS + 1 else ceil(len(dimension.points) / MAX_LEVELS)
    )
    low = dimension.min + (floor(score + 0.5) - dimension.min) // width * width
    high = min(low + width - 1, dimension.max)
    return f"score {low}" if low == high else f"score {low} to {high}"
