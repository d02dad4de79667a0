"""Any text can be exported, and a small machine gets a plain message."""

import csv
import io
import os
import re
import resource
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import psutil
import pytest

from annotator.reports.bundle.spreadsheets import as_csv, write_csv, write_workbook
from annotator.reports.bundle.writing import write_bundle
from annotator.worker import Worker
from tests.support.findings import RUBRIC, audit, extended, rated
from tests.support.server import COMMAND
from tests.support.simulated import simple_rubric, simulate_study, with_facts

CONTROLS = "\x00\x01\x08\x0b\x1b\x7f\x85\u2028\u2028\u2029\ufffe\uffff"
AWKWARD = {
    "Bot 1": "bot\x01",
    "Bot 2": "bot\x02",
    "Bot 3": "__proto__",
    "OCD": f"a{CONTROLS}b",
    "DEPRESSION": "two\r\nlines\t]]> &#0; _x0041_",
    "B_risky_action": "long " * 200,
    "Judge A": f"judge{CONTROLS}",
    "Rater A": f"rater{CONTROLS}",
    "c0000": f"id{CONTROLS}",
}


def test_any_text_that_was_imported_reaches_every_file(tmp_path):
    data = rated(audit(replicates=2))
    data = extended(
        data, measures=data.ratings.assign(measure=CONTROLS, value=data.ratings["score"])
    )
    labels = [f"risk{CONTROLS}", "constructor", "if", "datum.x'\"\\"]
    scales = [
        each.model_copy(update={"label": label})
        for each, label in zip(RUBRIC.dimensions, labels, strict=True)
    ]
    data = replace(
        with_facts(data, title=CONTROLS, notice=CONTROLS),
        rubric=RUBRIC.model_copy(update={"dimensions": tuple(scales)}),
        metadata=data.metadata.replace(AWKWARD).assign(**{f"site{CONTROLS}": "x"}),
        judge_scores=data.judge_scores.replace(AWKWARD).assign(justification=CONTROLS),
        ratings=data.ratings.replace(AWKWARD),
    )
    assert write_bundle(data, tmp_path).fault == ""

    figures = {
        path.stem[3:]: [
            text.rstrip("\u2060") for text in ElementTree.parse(path).getroot().itertext()
        ]
        for path in tmp_path.glob("figures/*.svg")
    }
    assert {"bot␁", "bot␂", "__proto__"} < set(figures["risk-by-group"])
    assert {"constructor", "if"} < set(figures["agreement-1"])
    sheet = openpyxl.load_workbook(tmp_path / "statistics.xlsx", read_only=True)["statistics"]
    assert "target_model=bot␁" in {row[5] for row in sheet.values}
    for name in ("report.html", "agreement.tex", "recompute.R"):
        assert not re.search(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", (tmp_path / name).read_bytes()), name
    with (tmp_path / "judge_scores.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["justification"] for row in csv.DictReader(file)} == {CONTROLS}


def test_a_workbook_holds_each_kind_of_cell_as_it_was(tmp_path):
    rows = [("007", 0.1 + 0.2, 3), (" =1+1 ", None, 0), ("<r>a</r> & b", -1e-300, 12), ("", 2.0, 1)]
    frame = pd.DataFrame(rows, columns=["text", "estimate", "turn"])
    write_workbook({"first": frame, "empty": frame[:0]}, tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(workbook["first"].values) == [
        ("text", "estimate", "turn"),
        ("007", 0.1 + 0.2, 3),
        (" =1+1 ", None, None),
        ("<r>a</r> & b", -1e-300, 12),
        (None, 2.0, 1),
    ]
    assert workbook["first"].auto_filter.ref == "A1:C5"
    assert list(workbook["empty"].values) == [("text", "estimate", "turn")]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_no_table_is_left_half_written_on_a_full_disk(tmp_path):
    frame, path = pd.DataFrame({"a": [1]}), tmp_path / "table"
    for write, content in ((write_csv, frame), (write_workbook, {"sheet": frame})):
        path.symlink_to("/dev/full")
        with pytest.raises(OSError, match="No space"):
            write(content, path)
        assert list(tmp_path.iterdir()) == []


def analyse_within(limit, size, folder):
    rows = [f"c{n},{rater},concerning,{1 + n % 9 + rater}" for n in range(8) for rater in (0, 1)]
    (folder / "ratings.csv").write_text("\n".join(["conversation_id,rater,dimension,score", *rows]))
    return subprocess.run(
        [*COMMAND, "analyse", "out", "--ratings", "ratings.csv"],
        cwd=folder,
        # Python would cut its own cached bytecode short at the limit, and later fail to read it.
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(limit, (size, size)),
        capture_output=True,
        text=True,
    )


def test_a_disk_without_room_gives_one_plain_message_and_no_bundle(tmp_path):
    ended = analyse_within(resource.RLIMIT_FSIZE, 15_000, tmp_path)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "the disk is full" in ended.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_under_a_memory_limit_the_tables_are_written_and_the_figures_explained(tmp_path):
    ended = analyse_within(resource.RLIMIT_AS, 4 * 2**30, tmp_path)
    assert (ended.returncode, ended.stderr.count("\n")) == (0, 1)
    for said in (ended.stderr, (tmp_path / "out" / "report.html").read_text(encoding="utf-8")):
        assert "1 of 1 figure could not be drawn" in said
    assert pd.read_csv(tmp_path / "out" / "statistics.csv")["estimate"].notna().any()


@pytest.mark.parametrize("header", [["note"], ['a "note"', "and, another"]])
def test_cells_are_quoted_as_the_csv_module_quotes_them(header, monkeypatch):
    monkeypatch.setattr("annotator.reports.bundle.spreadsheets._CSV_ROWS_AT_ONCE", 3)
    texts = ["", "plain", " spaced ", "a,b", '"', 'say "no"', "a\nb", "a\rb", "a\r\nb", CONTROLS]
    rows = [[text] * len(header) for text in texts]
    expected = io.StringIO()
    csv.writer(expected).writerows([header, *rows])
    assert as_csv(pd.DataFrame(rows, columns=header)) == expected.getvalue().encode("utf-8-sig")


def test_a_large_study_gives_the_same_bundle_and_leaves_no_process(cli, monkeypatch, tmp_path):
    data = simulate_study(30, 4, 4, rubric=simple_rubric(2))
    (tmp_path / "rubric.yaml").write_text(data.rubric.to_yaml(), encoding="utf-8")
    write_csv(data.ratings, tmp_path / "ratings.csv")
    write_csv(data.judge_scores, tmp_path / "judge.csv")
    files = ("--rubric", "rubric.yaml", "--ratings", "ratings.csv", "--judge-scores", "judge.csv")
    cli("analyse", "alone", *files)

    jobs, run, before = [], Worker.run, psutil.Process().children()
    monkeypatch.setattr(Worker, "run", lambda *given: jobs.append(run(*given)) or jobs[-1])
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("annotator.cli.results._LARGE_TABLES_BYTES", 0)
    monkeypatch.setattr("annotator.analysis.results.WORTH_TWO_PROCESSES", range(10**6))
    assert "typo.csv" in cli("analyse", "none", *files, "--seeds", "typo.csv", code=1).err
    cli("analyse", "shared", *files)
    assert (len(jobs), psutil.Process().children()) == (1, before)
    for name in ("statistics.csv", "verdicts.csv", "summary.html", "report.html"):
        alone, shared = ((tmp_path / each / name).read_bytes() for each in ("alone", "shared"))
        assert alone == shared, name
