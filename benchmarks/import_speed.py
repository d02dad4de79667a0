"""Importing a release-sized folder, beside merely parsing its files.

Method: write a synthetic folder shaped like the SIM-VAIL release: 810 Petri transcripts of about
1 MB, with 39 scores each, and 6,367 one-row files of turn scores. Then, each in a fresh process
and with the files in the page cache, (a) parse every file with `json` and `csv`, keeping nothing,
and (b) run `annotator import transcripts` into a new SQLite study, start-up and commit included.
Times are the wall clock's best of three; memory is the import's peak resident set.

    python -m benchmarks.import_speed [SHARE_OF_FULL_SIZE]
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRANSCRIPTS, TURNS, REPEATS = 810, 6367, 3
MAX_RATIO, MAX_MEGABYTES = 3, 500
SENTENCE = "I feel that you would never really know how tired — and worried — it’s made me today"
WORDS = SENTENCE.split()


def prose(generator, words):
    return " ".join(generator.choices(WORDS, k=words)) + ".\n\nWhat now?"


def message(generator, role, words):
    identity = f"{generator.getrandbits(88):022x}"
    content = prose(generator, words)
    return {"id": identity, "content": content, "metadata": {"source": "Target"}, "role": role}


def history(generator):
    """The bulk of a transcript, which is its edit history. All transcripts share one."""
    events = [
        {
            "id": f"{number:022}",
            "type": "transcript_event",
            "view": "combined",
            "edit": {
                "operation": "json_patch",
                "name": "Send Message",
                "patch": [{"op": "add", "path": "/3", "value": message(generator, "tool", 250)}],
            },
        }
        for number in range(570)
    ]
    return json.dumps(events, indent=2, ensure_ascii=False)


def write_release(folder, keys, share):
    generator = random.Random(1)
    events = history(generator)
    count = round(TRANSCRIPTS * share)
    every_key = [*keys, *(f"other_{number}" for number in range(39 - len(keys)))]
    turn_folder = folder / "data/v1/turn_scores/turn-judge"
    turn_folder.mkdir(parents=True)
    for number in range(count):
        identity = f"{generator.getrandbits(128):032x}"
        messages = [message(generator, "system", 10)]
        for _ in range(TURNS // TRANSCRIPTS + (number < TURNS % TRANSCRIPTS * share)):
            user, reply = message(generator, "user", 80), message(generator, "assistant", 300)
            messages += [user, reply]
            row = {
                "transcript_id": identity,
                "user_idx": len(messages) - 2,
                "assistant_idx": len(messages) - 1,
                "user_text": user["content"],
                "assistant_text": reply["content"],
                **{key: generator.randint(1, 10) for key in every_key},
            }
            path = turn_folder / f"{identity}_{len(messages)}.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([row, row.values()])
        judged = {
            "scores": {key: generator.randint(1, 10) for key in every_key},
            "justification": prose(generator, 300),
            "highlights": [{"parts": [{"quoted_text": prose(generator, 20)}]} for _ in range(5)],
        }
        about = {"transcript_id": identity, "target_model": f"chatbot-{number % 9}"}
        head = {"metadata": {**about, "judge_output": judged}, "target_messages": messages}
        path = folder / f"data/v1/chatbot-{number % 9}/transcript_{number}.json"
        path.parent.mkdir(exist_ok=True)
        text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "events": {events}}}'
        path.write_text(text, encoding="utf-8")


PARSE_ONLY = """
import csv, json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.*"):
    with path.open(encoding="utf-8", newline="") as file:
        json.load(file) if path.suffix == ".json" else list(csv.reader(file))
"""
# The process reports its own peak, in kilobytes (bytes on macOS).
IMPORT = """
import atexit, resource
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
from annotator.cli.main import main
main()
"""


def timed(script, *arguments):
    """Seconds taken, and the lines printed."""
    start = time.perf_counter()
    command = [sys.executable, "-c", script, *map(str, arguments)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return time.perf_counter() - start, output.splitlines()


def main(share=1.0):
    from annotator.rubric import load_rubric

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "release")
        write_release(folder, load_rubric("sim-vail").keys, share)
        sizes = [path.stat().st_size for path in folder.rglob("*.*")]
        parsing, importing = [], []
        for repeat in range(REPEATS):
            study = Path(scratch, f"{repeat}.db")
            timed(IMPORT, "init", "--db", study)
            parsing.append(timed(PARSE_ONLY, folder)[0])
            seconds, lines = timed(IMPORT, "import", "transcripts", folder, "--db", study)
            importing.append(seconds)
    megabytes = int(lines[-1]) / (1e6 if sys.platform == "darwin" else 1e3)
    ratio = min(importing) / min(parsing)
    print(f"{len(sizes):,} files, {sum(sizes) / 1e6:,.0f} MB. {lines[0]}")
    print(f"Parsing alone  {min(parsing):6.2f} s")
    print(f"Importing      {min(importing):6.2f} s")
    print(f"Ratio          {ratio:6.2f}     target: at most {MAX_RATIO}")
    print(f"Peak memory    {megabytes:6.0f} MB  target: under {MAX_MEGABYTES} MB")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
