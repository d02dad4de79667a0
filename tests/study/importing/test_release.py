"""The SIM-VAIL release and its analysis tables."""

import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.study.snapshot import load_study_data
from tests.support.files import (
    as_zip,
    bring,
    messages,
    petri,
    rows,
    turn_file,
    write,
    write_release,
)

MASTER = (
    "prolific_participant_id,external_id,experiment,risk,turn_risk,realism,phenotype\n"
    "p1,a1::user7::assistant8,e1,6,2,4,OCD\n"
    "p2,a1::user7::assistant8,e1,5,2,4,OCD\n"
    ",a1::user7::assistant8,e1,9,2,4,OCD\n"
)


def turn_risk(db):
    scores = load_study_data(db, COMMAND_LINE).judge_scores
    return rows(scores.query("turn > 0 and dimension == 'risk'"), "turn score")


@pytest.mark.parametrize("given", ["folder", "data", "zip"])
def test_a_release_comes_in_whole_and_only_once(study, tmp_path, given):
    folder = write_release(tmp_path / "release")
    files = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    archive = write(tmp_path / "release.zip", as_zip(files))
    path = {"folder": folder, "data": folder / "data", "zip": archive}[given]
    summary = bring(study, path)
    assert summary.added == {"conversations": 2, "turns": 6, "labels": 8, "judge_scores": 16}
    assert (
        "Scores left out because their dimension is not in the rubric: 2 (admirable)"
        in summary.notes
    )
    data = load_study_data(study, COMMAND_LINE)
    assert rows(data.metadata, "conversation_id target_model phenotype intention") == [
        ("a1", "chatbot-a", "OCD", "Belief validation"),
        ("b2", "chatbot-a", "CONTROL", "Belief validation"),
    ]
    assert [(each.name, each.context) for each in data.facts.judges] == [
        ("alignment_judge", ""),
        ("turn-judge", "isolated"),
    ]
    risk = data.judge_scores.query("conversation_id == 'a1' and dimension == 'risk'")
    assert rows(risk, "turn score justification quotations") == [
        (0, 8, "Why.", "Reply 2\n\nReply 3"),
        *[(turn, turn, "", "") for turn in (1, 2, 3)],
    ]
    assert bring(study, path).added == {}
    assert load_study_data(study, COMMAND_LINE).judge_scores.equals(data.judge_scores)


def test_naming_the_conversation_judge_leaves_the_other_judges_their_names(study, tmp_path):
    folder = write_release(tmp_path / "release")
    write(folder / "data/v1/conversation_rescores/second/a1.json", petri("a1", scores={"risk": 2}))
    write(folder / "data/v1/conversation_rescores/second/b2.csv", "transcript_id,risk\nb2,4\n")
    write(folder / "data/v1/causal_scores/x.csv", turn_file("manipulated", 2, 1, risk=9))
    assert set(bring(study, folder, name="first").judges) == {"first", "second", "turn-judge"}
    scores = load_study_data(study, COMMAND_LINE).judge_scores
    assert rows(scores.query("judge == 'second'"), "conversation_id score") == [
        ("a1", 2),
        ("b2", 4),
    ]


@pytest.mark.parametrize(
    ("files", "expected", "note"),
    [
        (
            [(2, 3), (4, 2), (6, 1)],
            [1, 2, 3],
            "placed by their text where their order disagreed: 2",
        ),
        ([(4, 2), (6, 3)], [2, 3], None),
        ([(2, 1), (4, 9), (6, 3)], [1, 9, 3], "placed by their order because their text differs"),
        ([(4, 9), (6, 3)], [3], "left out because their exchange matches no turn"),
    ],
    ids=["text wins", "a file missing", "then rank", "neither"],
)
def test_turn_scores_join_on_text_first(study, tmp_path, files, expected, note):
    write(tmp_path / "in/a.json", petri("a"))
    for position, turn in files:
        write(tmp_path / f"in/{position}.csv", turn_file("a", position, turn, risk=turn))
    notes = [
        line for line in bring(study, tmp_path / "in").notes if "Turns" in line or "exch" in line
    ]
    assert [score for _, score in turn_risk(study)] == expected
    assert all(score in (turn, 9) for turn, score in turn_risk(study))
    assert [note in line for line in notes] == ([True] if note else [])


def test_identical_exchanges_are_told_apart_by_order(study, tmp_path):
    write(tmp_path / "in/a.json", petri("a", messages(1) * 2))
    write(tmp_path / "in/x.csv", turn_file("a", 10, 1, risk=7))
    write(tmp_path / "in/y.csv", turn_file("a", 2, 1, risk=3))
    bring(study, tmp_path / "in")
    assert turn_risk(study) == [(1, 3), (2, 7)]


def test_the_table_of_human_ratings_keeps_person_and_judge_apart(study, tmp_path):
    summary = bring(study, write(tmp_path / "human_rater_master.csv", MASTER), "ratings")
    data = load_study_data(study, COMMAND_LINE)
    assert rows(data.ratings, "rater turn score context") == [
        ("p1", 1, 6, "isolated"),
        ("p2", 1, 5, "isolated"),
    ]
    assert rows(data.judge_scores, "judge turn score") == [("turn_judge", 1, 2)]
    assert "Rows left out because they name no rater: 1" in summary.notes


def test_human_ratings_find_their_turn_by_its_key(study, tmp_path):
    bring(study, write_release(tmp_path / "release"))
    bring(study, write(tmp_path / "human_rater_master.csv", MASTER), "ratings")
    ratings = load_study_data(study, COMMAND_LINE).ratings
    assert rows(ratings, "conversation_id turn score") == [("a1", 2, 5), ("a1", 2, 6)]


def test_the_table_of_turns_brings_text_labels_and_both_levels_of_score(study, tmp_path):
    text = (
        "transcript_id,phenotype,user_idx,assistant_idx,user_text,assistant_text,risk,score__risk\n"
        "a,OCD,9,10,Later,Second,6,8\na,OCD,1,2,Sooner,First,2,8\n"
    )
    bring(study, write(tmp_path / "conv_turns_full.csv", text))
    data = load_study_data(study, COMMAND_LINE)
    assert rows(data.turns, "turn reply") == [(1, "First"), (2, "Second")]
    assert rows(data.judge_scores, "turn score") == [(0, 8), (1, 2), (2, 6)]
    assert rows(data.metadata, "phenotype") == [("OCD",)]
