import zipfile

import pytest

from annotator.errors import InputError, NotFoundError
from annotator.readers import limits
from annotator.readers.scanning import scan_files
from annotator.readers.sources import Upload
from tests.support.files import as_zip, chats, write


def test_a_zip_is_read_without_touching_the_disk(tmp_path, monkeypatch):
    folder = tmp_path / "inner"
    members = {"../a.jsonl": chats("a"), "/b.jsonl": chats("b"), "__MACOSX/._a.jsonl": b"\0"}
    path = write(folder / "files.zip", as_zip(members | {"more.zip": as_zip({})}))
    monkeypatch.chdir(folder)
    scan = scan_files([path])
    assert [each.conversation.id for each in scan.transcripts] == ["a", "b"]
    assert "more.zip" in scan.notes.lines()[0]
    assert sorted(tmp_path.rglob("*")) == [folder, path]


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_an_archive_that_expands_too_far_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_CHECKED_FROM_BYTES", 100_000)
    with pytest.raises(InputError, match="more than 200 times its size"):
        scan_files([Upload(name, as_zip({"a.csv": b"0" * 1_000_000}))])


def test_a_zip_whose_expansion_cannot_be_bounded_is_refused():
    with pytest.raises(InputError, match="unusual compression"):
        scan_files([Upload("a.zip", as_zip({"a.csv": "id"}, zipfile.ZIP_BZIP2))])


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_FILE_BYTES", "past the limit"),
        ("MAX_TOTAL_BYTES", "past the limit"),
        ("MAX_FILES", "at most 2 files"),
        ("MAX_COLUMNS", "at most 2 columns"),
        ("MAX_CELLS", "and 2 cells"),
    ],
)
def test_each_limit_refuses_by_name(limit, message, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match=message):
        scan_files([Upload("a.csv", b"id,rater,risk\na,A,1\n")] * 3)


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(NotFoundError, match=r"absent\.csv"):
        scan_files([tmp_path / "absent.csv"])


def test_progress_rises_to_the_end():
    shares = []
    uploads = [Upload(f"{key}.jsonl", chats(key).encode()) for key in "ab"]
    scan_files(uploads, lambda share, _: shares.append(share))
    assert shares == [0.5, 1]


def test_an_uploaded_table_with_its_own_headings_is_not_passed_over_without_its_cause():
    damaged = Upload("a.csv", b"Case,Mark\nc1,2\nc2,2,5\n")
    with pytest.raises(InputError, match="row 3: this row has 3 cells"):
        scan_files([damaged])
    [note] = scan_files([damaged, Upload("b.csv", b"id,risk\nc1,2\n")]).notes.lines()
    assert "damaged; import one alone to see why: 1 (a.csv)" in note
