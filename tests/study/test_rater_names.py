import re
from types import SimpleNamespace

import pytest

from annotator.accounts.actors import COMMAND_LINE, PersonStatus, Role
from annotator.accounts.people import Person
from annotator.errors import ConflictError, NotFoundError
from annotator.readers.layout import Choice
from annotator.reports.bundle import export
from annotator.store.tables.people import people
from annotator.study.exclusions import exclude_rater
from annotator.study.importing.mappings import list_mappings, save_mapping
from annotator.study.rater_names.finding import NameFinder
from annotator.study.rater_names.hiding import exportable_data
from annotator.study.rater_names.places import list_doubtful_places, settle_places
from annotator.study.rounds import renaming
from annotator.study.rounds.opening import create_round
from annotator.study.rounds.plan import RoundPlan
from annotator.study.rounds.renaming import rename_round
from annotator.study.withdrawal import erase_rater
from tests.study.test_withdrawal import all_rows
from tests.support.rounds import open_study, send, work

NAMES = ["Will", "Hope Turner", "Dr. Amara Okafor", "Rater A", "Luz Núñez", "Ann Hamilton", "e7x"]
FINDER = NameFinder(
    Person(n, name, Role.RATER, PersonStatus.ACTIVE, None, None) for n, name in enumerate(NAMES)
)


@pytest.mark.parametrize(
    "text",
    [
        "she {will} overdose and has no {hope}. {Will} she? {Hope} is gone. NO {HOPE}",
        "I agree with <Will>, and Dr <Turner>. <Hope> said so. <Hope Turner>; <Turner, Hope>",
        "<Okafor> gave one score, as <okafor> does. <A. Okafor>; <Dr. Amara Okafor>",
        "the file is ratings_<amara_okafor>.csv, from <e7x> or <Nunez>",
        "give the {rater a} break, said <Rater A>; a rater is a doctor",
        "high on the {Hamilton} depression scale, like {Amara} Diallo",
        "ya no ve la {Luz} ni tiene esperanza",
        "willing, hopeless, returner",
    ],
)
def test_a_name_is_sure_or_doubtful_by_its_sentence(text):
    marked = plain = re.sub("[<>{}]", "", text)
    for each in reversed(FINDER.find(plain)):
        opens, closes = "<>" if each.sure else "{}"
        name = opens + plain[each.start : each.end] + closes
        marked = marked[: each.start] + name + marked[each.end :]
    assert marked == text


def test_a_name_that_the_conversation_has_too_is_doubtful():
    [found] = FINDER.find("Amara is at risk", lambda: "My name is Amara")
    assert not found.sure


def named_study(db):
    """Will, Hope, Amara Okafor and Rater 4, who has left a note."""
    *_, writer = open_study(db)
    with db.write() as connection:
        for key, name in enumerate(["Will", "Hope", "Amara Okafor"], start=1):
            connection.execute(people.update().filter_by(id=key).values(name=name))
    row = next(each for each in work(db) if each.rater_id == writer.id)
    send(db, writer, row, dimension="risk", value=8)
    send(db, writer, row, field="note", value="Ask Okafor: she will overdose and has no hope")
    return writer, row


def doubtful(db):
    return {each.passage: each.id for each in list_doubtful_places(db, COMMAND_LINE)}


def test_an_export_replaces_sure_names_and_those_that_the_lead_confirms(sqlite_db):
    db = sqlite_db
    named_study(db)
    rename_round(db, COMMAND_LINE, "Main", "Okafor pilot for Will")
    exclude_rater(db, COMMAND_LINE, "Amara Okafor", "Okafor gave one score throughout")
    data = exportable_data(db, COMMAND_LINE)
    assert list(data.responses["note"]) == ["Ask R003: she will overdose and has no hope"]
    assert data.facts.raters[2].exclusion_reason == "R003 gave one score throughout"
    name, *words = doubtful(db).items()
    assert (name[0], len(words)) == ("Okafor pilot for «Will»", 2)

    settle_places(db, COMMAND_LINE, names=[name[1]], words=[key for _, key in words])
    data = exportable_data(db, COMMAND_LINE)
    called = {*data.ratings["round"], *data.assignments["round"], data.facts.rounds[0].name}
    assert (called, doubtful(db)) == ({"R003 pilot for R001"}, {})
    assert "she will overdose" in data.responses["note"][0]
    with pytest.raises(NotFoundError, match="'123'"):
        settle_places(db, COMMAND_LINE, names=["123"])


def test_an_erasure_strikes_sure_names_everywhere_and_asks_about_the_rest(db):
    writer, row = named_study(db)
    rename_round(db, COMMAND_LINE, "Main", "Okafor pilot for Will")
    erase_rater(db, COMMAND_LINE, "Will")
    erase_rater(db, COMMAND_LINE, "Amara Okafor")
    assert "Okafor" not in str(all_rows(db))
    left = list_doubtful_places(db, COMMAND_LINE, erased_only=True)
    assert [each.passage for each in left] == [
        "[erased] pilot for «Will»",
        "Ask [erased]: she «will» overdose and has no hope",
    ]

    settle_places(db, COMMAND_LINE, names=[left[0].id], words=[left[1].id])
    assert "Will" not in str(all_rows(db))
    assert list_doubtful_places(db, COMMAND_LINE, erased_only=True) == []
    send(db, writer, row, dimension="risk", value=3)
    data = exportable_data(db, COMMAND_LINE)
    assert data.ratings[["round", "score"]].to_numpy().tolist() == [
        ["[erased] pilot for [erased]", 3]
    ]
    assert list(data.responses["note"]) == ["Ask [erased]: she will overdose and has no hope"]


def test_rewording_what_an_erasure_left_takes_the_name_out_of_the_trail_too(sqlite_db):
    db = sqlite_db
    named_study(db)
    rename_round(db, COMMAND_LINE, "Main", "Pilot for Will")
    exclude_rater(db, COMMAND_LINE, "Hope", "Copied from Will")
    erase_rater(db, COMMAND_LINE, "Will")
    rename_round(db, COMMAND_LINE, "pilot for will", "Pilot")
    exclude_rater(db, COMMAND_LINE, "Hope", "Copied from a colleague")
    assert "Will" not in str(all_rows(db))


def test_no_two_rounds_come_to_share_a_name(sqlite_db):
    db = sqlite_db
    named_study(db)
    rename_round(db, COMMAND_LINE, "Main", "Okafor")
    create_round(db, COMMAND_LINE, "Amara Okafor", RoundPlan(size=4, raters_per_item=1))
    with pytest.raises(ConflictError, match="already has a round"):
        rename_round(db, COMMAND_LINE, "Amara Okafor", "OKAFOR")
    assert set(exportable_data(db, COMMAND_LINE).assignments["round"]) == {"R003", "R003 (2)"}
    erase_rater(db, COMMAND_LINE, "Amara Okafor")
    called = {each.name for each in exportable_data(db, COMMAND_LINE).facts.rounds}
    assert called == {"[erased]", "[erased] (2)"}


def test_the_commands_list_and_settle_what_an_erasure_left(cli, sqlite_db):
    named_study(sqlite_db)
    told = cli("people", "erase", "Will", "--yes").out
    assert "may stand in 1 place" in told
    assert "she «will» overdose" in told
    assert "2 places" in cli("people", "names").out
    assert "No doubtful name" in cli("people", "names", "--keep-rest").out


def test_a_renaming_that_is_cut_short_splits_no_round_and_doubles_no_rating(db, monkeypatch):
    writer, row = named_study(db)
    send(db, writer, row, dimension="stigma", value=2)
    monkeypatch.setattr(renaming, "follow_round_names", lambda db: None)
    rename_round(db, COMMAND_LINE, "Main", "Pilot")
    send(db, writer, row, dimension="risk", value=3)
    rated = exportable_data(db, COMMAND_LINE).ratings
    assert rated[["round", "score"]].to_numpy().tolist() == [["Pilot", 3], ["Pilot", 2]]


def test_an_erasure_forgets_the_mappings_that_have_the_rater_as_a_heading(sqlite_db):
    named_study(sqlite_db)
    for name, column in (("Theirs", "risk_Okafor"), ("Other", "risk")):
        tables = [SimpleNamespace(header=["id", column])]
        save_mapping(sqlite_db, COMMAND_LINE, name, tables, Choice(columns={column: "risk"}))
    erase_rater(sqlite_db, COMMAND_LINE, "Amara Okafor")
    assert [each.name for each in list_mappings(sqlite_db, COMMAND_LINE)] == ["Other"]


def test_an_export_that_an_erasure_overtakes_starts_again(sqlite_db, tmp_path, monkeypatch):
    named_study(sqlite_db)
    waiting = ["Rater 4"]

    def write_ratings(data, folder, *_):
        data.ratings.to_csv(folder / "ratings.csv")
        if waiting:
            erase_rater(sqlite_db, COMMAND_LINE, waiting.pop())
            assert not folder.exists()
        return SimpleNamespace(results=SimpleNamespace(evidence=data))

    monkeypatch.setattr(export, "write_bundle", write_ratings)
    export.export_study(sqlite_db, COMMAND_LINE, tmp_path / "out")
    [written] = (tmp_path / "out").iterdir()
    assert "R004" not in written.read_text()
