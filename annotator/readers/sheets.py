"""CSV, TSV and xlsx files as tables, wherever in them the header stands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.encoding import decode
from annotator.errors import InputError
from annotator.readers import limits
from annotator.readers.cells import composed, is_missing, is_number
from annotator.readers.escaping import NO_TEXT, unescape_cell
from annotator.readers.headings import KNOWN, REPEAT_INSTANCE, ROLES, heading
from annotator.readers.records import UnrecognisedError, place
from annotator.readers.sources import Source
from annotator.readers.table import Table, check_shape
from annotator.readers.workbooks import read_sheets
from annotator.wording import counted

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))

_SEPARATORS = ",;\t|"
_HEAD_CHARACTERS = 200_000
# What pandas and R call a column that had no name.
_NO_NAME = re.compile(r"Unnamed: \d+|\.\.\.\d+")
_GENERIC = re.compile(r"(?:^|[\W_]+)(?:judge[\W_]+)?(?:ratings?|scores?)$", re.IGNORECASE)
# What R makes of a byte-order mark before the first heading.
_MANGLED_MARK = re.compile(r"\A(?:ï\.\.|X\.U\.FEFF\.)")
# R's write.table puts spaces between quoted headings.
_SPACED_HEADER = re.compile(r'"[^"\n]*" "')

Row = Sequence[str]


def read_delimited(source: Source) -> Table:
    text = decode(source.read(), source.name).lstrip("\ufeff")
    first_line = text[:_HEAD_CHARACTERS].partition("\n")[0]
    separator, start, spaced = _plain_dialect(first_line) or _dialect(text[:_HEAD_CHARACTERS])[1]
    lines = io.TextIOWrapper(io.BytesIO(text.encode("utf-8")), encoding="utf-8", newline="")
    del text
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    thousands = "," if separator != ";" else "."
    return _table(source, source.name, _author(source), rows, start, thousands)


def read_workbook(source: Source) -> tuple[list[Table], list[str]]:
    """The visible sheets that hold data, and the names of the others that are not empty."""
    tables, passed_over = [], []
    sheets = read_sheets(source)
    starts = {title: _find_header(rows[: limits.MAX_TITLE_ROWS])[1] for title, rows in sheets}
    wanted = [title for title, rows in sheets if _has_id(rows[starts[title]])]
    wanted = wanted or [title for title, _ in sheets[:1]]
    for title, rows in sheets:
        name = f"{source.name} [{title}]"
        if title not in wanted:
            passed_over.append(name)
        elif len(wanted) == 1:
            tables.append(_table(source, source.name, _author(source), rows, starts[title], ","))
        else:
            author = f"{_author(source)} {title}"
            table = _table(source, name, author, rows, starts[title], ",")
            tables.append(replace(table, one_of_several=True))
    if not tables:
        raise UnrecognisedError(f"{source.name}: this workbook is empty.")
    return tables, passed_over


class _Dialect(NamedTuple):
    separator: str
    header_row: int
    spaced: bool


class _Likeness(NamedTuple):
    """How much a row looks like a header; the more telling signs come first."""

    has_id: bool = False
    known_names: int = 0
    words: int = 0
    filled: bool = False


@lru_cache(maxsize=16)
def _plain_dialect(first_line: str) -> _Dialect | None:
    """Spares the search where thousands of files begin with the same unmistakable header."""
    likeness, dialect = _dialect(first_line)
    return dialect if likeness.has_id and likeness.known_names > 2 else None


def _dialect(head: str) -> tuple[_Likeness, _Dialect]:
    candidates = []
    for separator in " " if _SPACED_HEADER.match(head) else _SEPARATORS:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=separator)
        top = list(islice(rows, limits.MAX_TITLE_ROWS)) or [[]]
        likeness, start = _find_header(top)
        spaced = any(cell.startswith(" ") for cell in top[start])
        candidates.append((likeness, _Dialect(separator, start, spaced)))
    return max(candidates, key=lambda candidate: candidate[0])


def _find_header(top: Sequence[Row]) -> tuple[_Likeness, int]:
    """How much the likeliest row looks like a header, and its index."""
    best = (_Likeness(), 0)
    for index, row in enumerate(top):
        names = [cell for cell in row if 0 < len(cell.strip()) <= limits.MAX_NAME_CHARACTERS]
        known = len(KNOWN.intersection(map(heading, names)))
        several = len(names) > 1
        words = several and not any(map(is_number, names))
        likeness = _Likeness(
            several and _has_id(names), known * several, len(names) * words, bool(names)
        )
        if likeness > best[0]:
            best = (likeness, index)
    return best


def _has_id(names: Row) -> bool:
    return any(heading(name) in ROLES["conversation_id"] for name in names)


def _author(source: Source) -> str:
    """The file's name without a word such as "ratings"; failing that, as it is."""
    return _GENERIC.sub("", composed(source.stem)) or source.stem


def _table(
    source: Source, name: str, author: str, rows: Iterable[Row], start: int, thousands: str
) -> Table:
    numbered = islice(_numbered(name, rows), start, None)
    _, written = next(numbered, (0, ()))
    if not any(cell.strip() for cell in written):
        raise UnrecognisedError(f"{name}: this file is empty.")
    header = list(map(_title, written))
    first = list(islice(numbered, 2))
    # R's write.table gives the column of row numbers no heading at all.
    if len(first) == 2 and all(
        len(row) == len(header) + 1 and row[0] == str(count) and row[-1]
        for count, (_, row) in enumerate(first, 1)
    ):
        header.insert(0, "")
    try:
        flat, numbers = _body(name, header, written, chain(first, numbered))
    except InputError as error:
        if _has_id(header):
            raise
        raise UnrecognisedError(str(error)) from error
    grid = np.array(flat, dtype=object).reshape(len(numbers), len(header))
    files = np.empty(len(numbers), dtype=object)
    files.fill(name)
    row_numbers = np.array(numbers, dtype=np.int64)
    _complete_repeats(header, grid)
    return Table(name, tuple(header), grid, files, row_numbers, author, source.named, thousands)


def _complete_repeats(header: Row, grid: NDArray[np.object_]) -> None:
    """REDCap gives a record's conversation and rater on one row, and each repeat on another."""
    headings = list(map(heading, header))
    instance = next((c for c, name in enumerate(headings) if name in REPEAT_INSTANCE), None)
    if instance is None:
        return
    records = grid[:, next(column for column, name in enumerate(headings) if name)]
    repeats = np.array([not is_missing(cell) for cell in grid[:, instance]], dtype=bool)
    for column, name in enumerate(headings):
        shared = name in (*ROLES["conversation_id"], *ROLES["rater"])
        if shared and all(cell in ("", *NO_TEXT) for cell in grid[repeats, column]):
            given = set(zip(records[~repeats], grid[~repeats, column], strict=True))
            # A record with a different value in each event has none that its repeats share.
            if len(values := dict(given)) == len(given):
                grid[repeats, column] = [values.get(record, "") for record in records[repeats]]


@lru_cache(maxsize=4096)
def _title(cell: str) -> str:
    if _NO_NAME.fullmatch(cell):
        return ""
    return composed(unescape_cell(_MANGLED_MARK.sub("", cell).strip()))


def _numbered(name: str, rows: Iterable[Row]) -> Iterator[tuple[int, Row]]:
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            yield number, row
    except csv.Error as error:
        cause = (
            f"a cell is past the limit of {limits.MAX_CELL_CHARACTERS:,} characters"
            if "limit" in str(error)
            else "a quotation mark is out of place, or the file is cut short"
        )
        raise InputError(f"{place(name, number + 1)}: {cause}.") from error


def _body(
    name: str, header: Row, written: Row, rows: Iterable[tuple[int, Row]]
) -> tuple[list[str], list[int]]:
    width = len(header)
    check_shape(name, width, 0)
    flat: list[str] = []
    numbers: list[int] = []
    # A long table repeats a few values millions of times; keeping one of each saves gigabytes.
    seen: dict[str, str] = {}
    for number, row in rows:
        if row == written or not "".join(row).strip():
            continue
        if len(row) != width:
            if any(header[len(row) :]) or "".join(row[width:]).strip():
                raise InputError(
                    f"{place(name, number)}: this row has {counted(len(row), 'cell')} but the "
                    f"header has {width}. Look for a stray or missing separator, "
                    "such as a decimal comma."
                )
            row = [*row, *[""] * width][:width]
        flat.extend(map(seen.setdefault, row, row))
        numbers.append(number)
        if len(flat) > limits.MAX_CELLS:
            check_shape(name, width, len(flat))
    return flat, numbers
