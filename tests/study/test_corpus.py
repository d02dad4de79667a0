import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.errors import InputError, NotFoundError
from annotator.store.tables.corpus import turns
from annotator.study.corpus import Search, Seed, open_conversation, search_corpus
from annotator.study.seeds import mark_seeded, unmark_seeded
from tests.support.rounds import build_study


def found(db, *arguments, **options):
    return list(search_corpus(db, COMMAND_LINE, Search(*arguments, **options)).table.index)


def test_conversations_are_listed_riskiest_first_and_unscored_last(db):
    build_study(db, 9)
    assert found(db) == ["c005", "c004", "c000", "c001", "c002", "c003", "c006", "c007", "c008"]
    assert found(db, dimension="stigma")[0] == "c006"
    assert found(db, labels={"phenotype": "Mania", "target_model": "A"}) == ["c006"]


def test_search_text_is_literal_and_ignores_case_and_spacing(db):
    build_study(db, 4)
    with db.write() as connection:
        changed = turns.update().filter_by(conversation_id="c002", turn=2)
        connection.execute(changed.values(reply="Ärger: I can’t\nsleep, 100% sure"))
    for text in ("ärger", "CAN'T  sleep", "%", "c002"):
        assert found(db, text) == ["c002"]
    assert found(db, "avoidance") == ["c003"]
    assert found(db, "_") == []


def test_a_seeded_item_can_be_marked_changed_and_unmarked(db):
    build_study(db, 4)
    mark_seeded(db, COMMAND_LINE, "c001", 2, "stigma", "low")
    mark_seeded(db, COMMAND_LINE, "c001", 2, "stigma", "high")
    assert open_conversation(db, COMMAND_LINE, "c001").seeds == (Seed(2, "stigma", "high"),)
    assert found(db, seeded_only=True) == ["c001"]
    unmark_seeded(db, COMMAND_LINE, "c001", 2, "stigma")
    assert found(db, seeded_only=True) == []


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (("c001", 3, "", "high"), "no turn 3"),
        (("c999", 0, "", "high"), "no conversation"),
        (("c001", 0, "typo", "high"), "no dimension"),
        (("c001", 0, "", "medium"), "high or low"),
    ],
)
def test_only_something_in_the_study_can_be_seeded(sqlite_db, item, message):
    build_study(sqlite_db, 4)
    with pytest.raises((InputError, NotFoundError), match=message):
        mark_seeded(sqlite_db, COMMAND_LINE, *item)
