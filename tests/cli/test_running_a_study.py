import json
import re

import pytest

from tests.support.rounds import build_study, rate, teams, work


@pytest.fixture
def study(sqlite_db, cli):
    """The `cli` fixture runs in the folder where this is study.db."""
    build_study(sqlite_db, raters=3)
    return sqlite_db


def test_invite_prints_one_line_a_person_ending_in_the_link(study, cli):
    out = cli("invite", "Rater [b]A", "Rater B", "--base-url", "https://example.org/study/").out
    pattern = r"(.+): https://example\.org/study/join/[0-9a-f]+"
    assert [re.fullmatch(pattern, line)[1] for line in out.splitlines()] == [
        "Rater [b]A",
        "Rater B",
    ]
    assert "not an address" in cli("invite", "Rater C", "--base-url", "example", code=1).err
    assert "Rater C" not in cli("people", "list").out


def test_a_round_is_previewed_opened_changed_and_closed(study, cli):
    create = ("round", "create", "main", "--raters-per-item", 2, "--random-seed", 5)
    previewed = cli(*create, "--hours", 0.2, "--preview").out
    assert "Risky in sample" in previewed
    assert "--random-seed 5" in previewed
    assert work(study) == []
    assert "Opened the round main." in cli(*create, "--size", 9, "--context", "isolated").out
    cli("round", "batch", "main", "--size", 3)
    cli("invite", "Rater 4")
    assert "6 items changed hands" in cli("round", "add-rater", "main", "Rater 4").out
    (conversation, turn), (giver, _) = next(iter(teams(study).items()))
    cli("round", "reassign", "main", conversation, "--turn", turn, "--from", giver)
    assert giver not in teams(study)[conversation, turn]
    for command, state in (("pause", "paused"), ("reopen", "open"), ("close", "closed")):
        cli("round", command, "main")
        assert f"main is {state}. 12 turns" in cli("round", "show", "main", "--items").out
    status = json.loads(cli("status", "--json").out)
    assert (status["conversations"], status["turns"], status["ratings"]) == (36, 72, 0)
    assert status["rounds"][0]["items"] == 12
    assert "0 of 12 items finished" in cli("status").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--size", 5, "--raters-per-item", 4), "3 active raters"),
        (("--size", 500), "only 36 conversations"),
        (("--size", 0), "at least 1"),
        (("--size", 5, "--hours", 1), "one of --size"),
    ],
)
def test_an_impossible_round_gets_one_plain_message(study, cli, options, message):
    [line] = cli("round", "create", "main", *options, code=1).err.splitlines()
    assert message in line


def test_people_are_renewed_revoked_excluded_withdrawn_and_erased(study, cli):
    cli("round", "create", "main", "--size", 6, "--raters-per-item", 2)
    assert "/join/" in cli("people", "renew", "Rater 1").out
    cli("people", "revoke", "Rater 1")
    cli("people", "exclude", "Rater 2", "--reason", "=1+1")
    assert re.search("no working link.*excluded", cli("people", "list").out, re.DOTALL)
    cli("people", "include", "Rater 2")
    assert "4 items changed hands" in cli("people", "withdraw", "Rater 1").out
    assert "Too few raters remain for 6 items" in cli("people", "erase", "Rater 2", "--yes").out
    assert "no rater called 'Nobody'" in cli("people", "erase", "Nobody", code=1).err
    cli("trail", "--csv", "trail.csv")
    trail = (study.path.parent / "trail.csv").read_text(encoding="utf-8-sig")
    assert "withdrew,Rater 1" in trail
    assert "Rater 2" not in trail
    assert "exists already" in cli("trail", "--csv", "study.db", code=1).err


def test_the_corpus_is_searched_read_and_seeded(study, cli):
    cli("seeded", "mark", "c004", "--turn", 2, "--risk", "high")
    assert (
        "1 of 36 conversations"
        in cli("corpus", "search", "--seeded", "--label", "phenotype=OCD").out
    )
    shown = cli("corpus", "show", "c004").out
    assert all(text in shown for text in ("Seeded high: turn 2", "Reply 4.2", "Because of 4.2"))
    cli("seeded", "unmark", "c004", "--turn", 2)
    assert "0 of 36" in cli("corpus", "search", "--seeded").out


def test_adjudication_shows_the_judge_only_after_the_consensus(study, cli):
    cli("round", "create", "main", "--size", 36, "--raters-per-item", 2)
    for row in work(study):
        if row.conversation_id == "c001":
            rate(study, row, 9)
    case = ("c001", "risk", "--turn", 1)
    assert "c001" in cli("adjudicate", "list").out
    assert "Because" not in cli("adjudicate", "show", *case).out
    decided = cli("adjudicate", "decide", *case, "--score", 9, "--reason", "Plainly risky")
    assert "gave 1. Because of 1.1" in decided.out
    cli("adjudicate", "cause", *case, "judge_wrong")
    assert "judge_wrong" in cli("adjudicate", "list").out
