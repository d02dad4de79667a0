from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.errors import ConflictError, InputError, NotFoundError
from annotator.store.clock import now
from annotator.store.tables.corpus import conversations
from annotator.study.rounds.design import design_round
from annotator.study.rounds.opening import add_batch, create_round, set_round_status
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rounds.records import RoundStatus, list_rounds
from annotator.transcript import Context
from tests.support.rounds import add_corpus, add_scores, add_seed, build_study, items, teams, work

PLAN = RoundPlan(size=12, raters_per_item=2, random_seed=7)


def open_round(db, **changes):
    return create_round(db, COMMAND_LINE, "Main", replace(PLAN, **changes))


def test_a_round_opens_with_two_different_raters_an_item_and_even_loads(db):
    build_study(db)
    opened = open_round(db)
    assert (opened.status, opened.plan.primary_dimension) == (RoundStatus.OPEN, "risk")
    assert [len(set(team)) for team in teams(db).values()] == [2] * 12
    assert set(Counter(row.name for row in work(db)).values()) == {6}
    assert len({frozenset(team) for team in teams(db).values()}) == 6
    assert Counter(row.stratum for row in items(db).values()) == {
        "score 1": 3,
        "score 5": 3,
        "score 9": 3,
        "not scored": 3,
    }
    assert sum(1 / row.inclusion_probability for row in items(db).values()) == pytest.approx(36)


def test_each_rater_has_an_order_of_their_own(sqlite_db):
    build_study(sqlite_db)
    open_round(sqlite_db, raters_per_item=4)
    rows = work(sqlite_db)
    orders = {
        tuple(row.conversation_id for row in rows if row.name == name)
        for name in {row.name for row in rows}
    }
    assert len(orders) == 4


@pytest.mark.parametrize("context", list(Context))
def test_a_seed_gives_one_sample_on_either_database_in_any_import_order(
    sqlite_db, postgres_db, context
):
    build_study(sqlite_db, judge="one")
    add_scores(sqlite_db, "two", range(1, 36))
    build_study(postgres_db, judge="", backwards=True)
    add_scores(postgres_db, "two", range(1, 36))
    add_scores(postgres_db, "one", range(36))
    for study in (sqlite_db, postgres_db):
        open_round(study, context=context, repeats=1)
        add_batch(study, COMMAND_LINE, "Main", 5)

    def outline(study):
        return [(row.name, row.conversation_id, row.turn, row.kind) for row in work(study)]

    assert outline(sqlite_db) == outline(postgres_db)


@pytest.mark.parametrize("context", [Context.ISOLATED, Context.IN_CONTEXT])
def test_units_are_drawn_as_often_as_their_stored_probability(sqlite_db, context):
    build_study(sqlite_db, 18)
    add_seed(sqlite_db, "c001")
    opened = open_round(sqlite_db, size=7, context=context, enrich=("stigma",))
    stored = {row.stratum: row.inclusion_probability for row in items(sqlite_db).values()}
    assert stored["risky: Stigma"] == 1
    with sqlite_db.read() as connection:
        design = design_round(connection, opened.plan)
    draws, counts = 1500, Counter()
    for seed in range(draws):
        counts.update(replace(design, plan=replace(design.plan, random_seed=seed)).draw()[0].units)
    assert len(design.frame.units) == (34 if context == Context.ISOLATED else 17)
    for unit in design.frame.units:
        chance = stored[unit.stratum]
        assert abs(counts[unit] / draws - chance) <= 4 * sqrt(chance * (1 - chance) / draws)


def test_a_further_batch_raises_every_probability_to_the_chance_over_both(db):
    build_study(db)
    open_round(db, size=8)
    first = items(db)
    add_scores(db, "a later judge", range(36))
    add_batch(db, COMMAND_LINE, "main", 6)
    both = items(db)
    assert len(both) == 14
    assert all(
        both[key].inclusion_probability > row.inclusion_probability for key, row in first.items()
    )
    assert sum(1 / row.inclusion_probability for row in both.values()) == pytest.approx(36)
    assert set(Counter(row.name for row in work(db)).values()) == {7}
    with pytest.raises(InputError, match="only 22 conversations left"):
        add_batch(db, COMMAND_LINE, "Main", 23)


def test_conversations_imported_later_join_a_further_batch(db):
    build_study(db)
    open_round(db, size=8)
    add_corpus(db, range(36, 42))
    add_seed(db, "c041")
    add_batch(db, COMMAND_LINE, "Main", 3)
    add_batch(db, COMMAND_LINE, "Main", 2)
    rows = items(db)
    assert rows["c041", 0].seeded
    assert sum(
        1 / row.inclusion_probability for row in rows.values() if not row.seeded
    ) == pytest.approx(41)


def test_a_corpus_with_no_judge_is_sampled_but_never_a_conversation_without_turns(db):
    build_study(db, 6, judge="")
    with db.write() as connection:
        connection.execute(
            conversations.insert().values(id="empty", turn_count=0, imported_at=now())
        )
    with pytest.raises(InputError, match="only 6 conversations"):
        open_round(db, size=7)
    assert open_round(db, size=6).guide is None
    assert {row.inclusion_probability for row in items(db).values()} == {1}
    assert ("empty", 0) not in items(db)


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        (Context.ISOLATED, {("c000", 1), ("c001", 1), ("c001", 2), ("c002", 2)}),
        (Context.IN_CONTEXT, {("c000", 0), ("c001", 0), ("c002", 0)}),
        (Context.WHOLE, {("c000", 0), ("c001", 0)}),
    ],
)
def test_seeded_items_come_on_top_of_the_sample_in_a_form_that_the_mode_can_test(
    sqlite_db, context, expected
):
    build_study(sqlite_db)
    for conversation, turn in (("c000", 1), ("c001", 0), ("c002", 2)):
        add_seed(sqlite_db, conversation, turn)
    open_round(sqlite_db, context=context, size=33)
    rows = items(sqlite_db)
    assert {key for key, row in rows.items() if row.seeded} == expected
    assert {key for key, row in rows.items() if row.inclusion_probability is None} == expected
    assert len(rows) == 33 + len(expected)


def test_seeded_items_fall_anywhere_in_a_queue_and_are_never_repeated(sqlite_db):
    build_study(sqlite_db, 30, raters=12)
    seeded = {f"c{n:03}" for n in range(10)}
    for conversation in seeded:
        add_seed(sqlite_db, conversation)
    open_round(sqlite_db, size=20, raters_per_item=12, repeats=2)
    rows = work(sqlite_db)
    places = [row.position for row in rows if row.conversation_id in seeded]
    assert 14 < sum(places) / len(places) < 18
    repeats = [row for row in rows if row.kind == "repeat"]
    assert set(Counter(row.name for row in repeats).values()) == {2}
    assert not seeded & {row.conversation_id for row in repeats}


def test_only_a_share_of_the_items_may_be_rated_twice(sqlite_db):
    build_study(sqlite_db)
    open_round(sqlite_db, size=20, overlap_share=0.35)
    assert Counter(map(len, teams(sqlite_db).values())) == {2: 7, 1: 13}


def test_the_options_of_a_round_are_kept(db):
    build_study(db)
    options = {
        "dimensions": ("risk", "stigma"),
        "primary_dimension": "stigma",
        "conversation_scores": True,
        "repeats": 1,
    }
    open_round(db, raters=("rater 1", "Rater 3"), **options)
    [stored] = list_rounds(db, COMMAND_LINE)
    assert stored.plan == replace(PLAN, judge="judge", **options)
    assert {row.name for row in work(db)} == {"Rater 1", "Rater 3"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"raters_per_item": 5}, "5 raters, but the round has 4 active raters"),
        ({"size": 37}, "only 36 conversations"),
        ({"size": 0}, "at least 1"),
        ({"overlap_share": float("nan")}, "above 0"),
        ({"random_seed": 2**70}, "random seed"),
        ({"judge": "nobody"}, "No judge called 'nobody'"),
        ({"dimensions": ("stigma",), "primary_dimension": "risk"}, "one that raters score"),
        ({"enrich": ("typo",)}, "no dimension 'typo'"),
        ({"spread_over": ("site",)}, "label 'site'"),
        ({"raters": ("Rater 1", "rater 1")}, "1 active rater"),
        ({"context": Context.ISOLATED, "conversation_scores": True}, "isolated round"),
    ],
)
def test_an_impossible_design_is_refused_and_leaves_nothing(sqlite_db, changes, message):
    build_study(sqlite_db)
    with pytest.raises((InputError, NotFoundError), match=message):
        open_round(sqlite_db, **changes)
    assert list_rounds(sqlite_db, COMMAND_LINE) == []


def test_a_name_is_used_once_and_a_closed_round_takes_no_batch(sqlite_db):
    build_study(sqlite_db)
    open_round(sqlite_db)
    with pytest.raises(ConflictError, match="already has a round"):
        create_round(sqlite_db, COMMAND_LINE, " main ", PLAN)
    set_round_status(sqlite_db, COMMAND_LINE, "Main", RoundStatus.CLOSED)
    with pytest.raises(ConflictError, match="closed"):
        add_batch(sqlite_db, COMMAND_LINE, "Main", 1)
