import json
import subprocess
import sys

from sqlalchemy import select

from annotator.accounts.actors import COMMAND_LINE
from annotator.store.tables import schema
from annotator.study.rubrics import set_rubric
from tests.support.server import location
from tests.support.studies import SMALL_RUBRIC

# The real command, which stands still once the transcripts are written and the scores are not.
HALFWAY = """
import time
from sqlalchemy import Engine, event
from annotator.cli.main import main

@event.listens_for(Engine, "after_cursor_execute")
def stand_still(connection, cursor, statement, *_):
    if statement.startswith("INSERT INTO judges "):
        print("halfway", flush=True)
        time.sleep(120)

main()
"""


def contents(db):
    with db.read() as connection:
        return {
            table.name: connection.execute(select(table)).all() for table in schema.sorted_tables
        }


def test_an_import_killed_halfway_leaves_nothing_and_can_be_run_again(db, tmp_path, cli):
    set_rubric(db, COMMAND_LINE, SMALL_RUBRIC)
    folder = tmp_path / "files"
    folder.mkdir()
    # Enough text to overflow SQLite's cache, so that uncommitted pages reach the disk.
    messages = [{"role": role, "content": "word " * 4000} for role in ("user", "assistant")]
    lines = (json.dumps({"id": f"c{n}", "messages": messages}) for n in range(200))
    (folder / "chats.jsonl").write_text("\n".join(lines))
    (folder / "judge_scores.csv").write_text("conversation_id,turn,judge,risk\nc1,1,j,4\n")
    arguments = ["import", "transcripts", str(folder), "--db", location(db)]
    before = contents(db)
    with subprocess.Popen(
        [sys.executable, "-c", HALFWAY, *arguments], stdout=subprocess.PIPE
    ) as run:
        assert run.stdout.readline().strip() == b"halfway"
        run.kill()
    assert contents(db) == before
    cli(*arguments)
    after = contents(db)
    assert (len(after["turns"]), len(after["judge_scores"])) == (200, 1)
