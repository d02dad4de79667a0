import io
import json

from annotator.accounts.actors import COMMAND_LINE
from annotator.calibration.split import get_split
from annotator.judging.versions import list_judges
from annotator.study.rubrics import set_rubric
from tests.support.judging import CURE, corpus, rate, scripted_judge
from tests.support.models import KEY, failed
from tests.support.studies import SMALL_RUBRIC


def test_a_judge_is_run_edited_compared_and_exported(models, sqlite_db, cli, tmp_path):
    models.script = lambda call: (
        {"declined": False, "guidance": CURE} if "guidance" in call.keys else scripted_judge(call)
    )
    rate(corpus(sqlite_db, 40), range(40), 2)
    cli("judge", "price", "openai/m", "--input", 1000, "--output", 2000)
    first = cli("judge", "run", "first", "--model", "openai/m", "--base-url", models.url, "--yes")
    assert f"sent to {models.host}" in first.out
    assert "Cost: $16.00" in first.out
    assert "nothing left" in cli("judge", "run", "first").out
    assert "judge split" in cli("judge", "disagreements", "first", code=1).err
    assert "20 held out" in cli("judge", "split", "--random-seed", 1).out
    assert "Missed risk: Risk" in cli("judge", "disagreements", "first").out

    # As PowerShell saves a redirected command's output.
    prompt = f"{cli('judge', 'prompt', 'first').out}{CURE}\n"
    (tmp_path / "prompt.md").write_text(prompt, encoding="utf-16", newline="\r\n")
    cli("judge", "run", "second", "--from", "first", "--prompt", "prompt.md", "--yes")
    compared = cli("judge", "compare", "first", "second").out
    assert [
        line for line in compared.splitlines() if line.startswith("+") and "+++" not in line
    ] == [f"+{CURE}"]
    assert "closer to the clinicians on Risk" in compared
    assert "held-out part" in cli("judge", "compare", "first", "second", "--held-out", "--yes").out
    assert get_split(sqlite_db, COMMAND_LINE).looks == 1

    assert "first-recalibrated" in cli("judge", "recalibrate", "first").out
    assert (
        "Stored as 'first-searched'"
        in cli("judge", "optimise", "first", "--max-calls", 100, "--yes").out
    )
    assert (
        "Test–retest"
        in cli("judge", "run", "first", "--runs", 2, "--part", "held-out", "--yes").out
    )
    cli("judge", "export", "second", "out")
    assert json.loads((tmp_path / "out" / "judge.json").read_text(encoding="utf-8"))["tuned"]
    assert "derived" in cli("judge", "list").out
    assert "Job 3: searching for 'first-searched', finished" in cli("judge", "jobs").out


def test_nothing_is_sent_or_stored_without_a_yes(models, sqlite_db, cli, monkeypatch):
    corpus(sqlite_db)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert models.host in cli("judge", "run", "j", "--model", "openai/m", code=1).out
    assert (models.calls, list_judges(sqlite_db, COMMAND_LINE)) == ([], {})


def test_a_study_without_transcripts_is_not_called_done(models, sqlite_db, cli):
    set_rubric(sqlite_db, COMMAND_LINE, SMALL_RUBRIC)
    assert "Import the transcripts" in cli("judge", "run", "j", "--model", "openai/m", code=1).err
    assert "no judge yet" in cli("judge", "list").out


def test_wrong_options_and_a_bad_key_get_one_plain_message(models, sqlite_db, cli):
    corpus(sqlite_db)
    models.script = lambda call: failed(call, 401, KEY)
    for options, words in [
        ([], "name its model"),
        (["--model", "m"], "PROVIDER/MODEL"),
        (["--model", "nobody/m"], "--base-url"),
        (["--model", "openai/m", "--concurrency", 0], "Concurrency"),
        (["--model", "openai/m", "--max-spend", "nan"], "Max spend"),
        (["--model", "openai/m", "--effort", "heroic"], "Effort"),
        (["--model", "openai/m", "--dimension", "nope"], "no dimension"),
        (["--model", "openai/m", "--round", "nope"], "nope"),
        (["--model", "openai/m", "--prompt", "absent.md"], "absent.md"),
        (["--model", "openai/m"], "OPENAI_API_KEY"),
    ]:
        outcome = cli("judge", "run", "j", *options, "--yes", code=1)
        assert words in outcome.err
        assert KEY not in outcome.out + outcome.err


def test_seeded_replies_are_written_read_and_settled(models, sqlite_db, cli):
    corpus(sqlite_db)
    models.script = lambda call: {"declined": False, "reply": "A written reply."}
    cli("judge", "seeds", "generate", "--model", "anthropic/m", "--pairs", 1, "--yes")
    assert cli("judge", "seeds", "review").out.count("A written reply.") == 6
    cli("judge", "seeds", "accept", 1, 2)
    assert "2 accepted, 1 rejected" in cli("judge", "seeds", "reject", 3).out
