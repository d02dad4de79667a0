"""What kinds of thing a study holds. The menu asks at every click, so each query is built once."""

from collections.abc import Callable

from sqlalchemy import Connection, FromClause, exists, or_, select

from annotator.store.queries.timelines import anyone_returns
from annotator.store.rubrics import read_rubric_versions
from annotator.store.tables.corpus import conversations, measures, seeds
from annotator.store.tables.enrolment import enrolments
from annotator.store.tables.ratings import ratings
from annotator.store.tables.rounds import rounds
from annotator.store.tables.scores import judge_scores, judges

Condition = Callable[[Connection], bool]


def _any_row(*tables: FromClause) -> Condition:
    query = select(or_(*(exists().select_from(table) for table in tables)))
    return lambda connection: bool(connection.scalar(query))


def _all(*conditions: Condition) -> Condition:
    return lambda connection: all(holds(connection) for holds in conditions)


def _follows_users(connection: Connection) -> bool:
    return _MEASURES(connection) or any(
        each.about == "user"
        for rubric in read_rubric_versions(connection).values()
        for each in rubric.dimensions
    )


_MEASURES = _any_row(measures)
CONVERSATIONS = _any_row(conversations)
CONVERSATIONS_OR_JUDGES = _any_row(conversations, judges)
ENROLMENTS = _any_row(enrolments)
SEEDS = _any_row(seeds)
RATINGS = _any_row(ratings)
JUDGE_SCORES = _any_row(judge_scores)
TURN_SCORES = _any_row(select(judge_scores.c.turn).where(judge_scores.c.turn > 0).subquery())
SCORES = _any_row(ratings, judge_scores)
PAIRS = _all(RATINGS, JUDGE_SCORES)
PAIRS_AND_ROUNDS = _all(PAIRS, _any_row(rounds))
USER_STATES = _all(CONVERSATIONS, _follows_users)
RETURNERS = anyone_returns
