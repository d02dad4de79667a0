import re
import socket
import subprocess
import sys

from typer.main import get_command

from annotator import __version__
from annotator.cli.main import COMMANDS, app_for
from tests.cli.reference import PAGE, commands, reference


def test_the_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m tests.cli.reference"


def test_every_command_shows_an_example_of_itself():
    lacking = [name for name, each in commands().items() if name not in " ".join(each.help.split())]
    assert lacking == []


def libraries_loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "annotator", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split()[-1] for line in run.stderr.splitlines()}
    return loaded & {"alembic", "numpy", "pandas", "pydantic", "sqlalchemy", "streamlit", "typer"}


def test_small_commands_load_none_of_the_slow_libraries(sqlite_db):
    assert libraries_loaded_by("--help") == {"typer"}
    assert libraries_loaded_by("people", "list", "--db", sqlite_db.path) == {"typer", "sqlalchemy"}


def test_each_command_is_listed_under_its_own_module():
    for words in COMMANDS.values():
        assert set(get_command(app_for(words[0])).commands) == set(words)


def test_help_gives_every_command_once_and_those_of_a_first_study_first(cli):
    listed = re.findall(
        r"^  ([a-z]+) ", cli("--help").out.partition("\n\nA first")[2], re.MULTILINE
    )
    assert listed[:3] == ["init", "import", "invite"]
    assert sorted(listed) == sorted({name.split()[1] for name in commands()})


def test_the_version(cli):
    assert cli("--version").out.strip() == __version__


def test_an_expected_failure_is_one_plain_line(cli):
    assert cli("status", code=1).err.count("\n") == 1


def test_init_never_replaces_a_study_and_a_bad_rubric_starts_none(cli, tmp_path):
    assert "no rubric file" in cli("init", "--rubric", "typo.yaml", code=1).err
    assert not (tmp_path / "study.db").exists()
    assert "17 dimensions" in cli("init", "--rubric", "sim-vail", "--rubric", "user-state").out
    assert "already holds a study" in cli("init", code=1).err


def test_a_wrong_setting_changes_none(cli):
    cli("init")
    assert "Margin can be at most" in cli("settings", "--title", "New", "--margin", 2, code=1).err
    assert "not an address" in cli("settings", "--base-url", "example.org", code=1).err
    assert "title: \n" in cli("settings").out
    assert "margin: 0.2\n" in cli("settings", "--margin", 0.2).out


def test_a_port_in_use_is_refused_before_any_link_is_printed(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1], code=1)
    assert ("another --port" in outcome.err, outcome.out) == (True, "")


def test_serving_beyond_loopback_warns(cli, monkeypatch):
    monkeypatch.setattr("annotator.web.address.Address.check_free", lambda _: None)
    monkeypatch.setattr("annotator.web.server.serve", lambda *_: None)
    assert cli("serve").err == ""
    assert "no TLS" in cli("serve", "--host", "0.0.0.0").err
