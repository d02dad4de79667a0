"""CSV, TSV and xlsx files as tables, wherever in them the header stands."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from annotator.encoding import decode
from annotator.errors import InputError
from annotator.readers import limits
from annotator.readers.cells import composed, is_number
from annotator.readers.escaping import unescape_cell
from annotator.readers.headings import KNOWN, ROLES, heading
from annotator.readers.records import UnrecognisedError, place
from annotator.readers.sources import Source, check_archive
from annotator.readers.table import Table
from annotator.wording import counted

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_CHARACTERS))

_SEPARATORS = ",;\t|"
_HEAD_CHARACTERS = 200_000
# What pandas and R call a column that had no name.
_NO_NAME = re.compile(r"Unnamed: \d+|\.\.\.\d+")
_GENERIC = re.compile(r"(?:^|[\W_]+)(?:judge[\W_]+)?(?:ratings?|scores?)$", re.IGNORECASE)
_EXACT_DIGITS = 15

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
    sheets = _sheets(source)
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
            tables.append(_table(source, name, author, rows, starts[title], ","))
    if not tables:
        raise UnrecognisedError(f"{source.name}: this workbook is empty.")
    return tables, passed_over


def _sheets(source: Source) -> list[tuple[str, list[Row]]]:
    import openpyxl

    content = source.read()
    check_archive(source.name, content, limits.MAX_FILE_BYTES)
    sheets = []
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # The size that a sheet declares is often wrong.
                    sheet.reset_dimensions()  # type: ignore[union-attr,unused-ignore]
                    sheets.append((sheet.title, _grid(source, sheet.iter_rows(values_only=True))))
    except InputError:
        raise
    # openpyxl lets through whatever its XML parser and its own look-ups raise.
    except Exception as error:
        raise InputError(f"{source.name}: this workbook is damaged. Save it again.") from error
    return [(title, rows) for title, rows in sheets if any(map(any, rows))]


def _grid(source: Source, values: Iterable[Sequence[object]]) -> list[Row]:
    rows: list[list[str]] = []
    width = 1
    for row in values:
        rows.append([_as_text(value) for value in row])
        while rows[-1] and not rows[-1][-1]:
            rows[-1].pop()
        width = max(width, len(rows[-1]))
        _check_shape(source.name, width, width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # Excel keeps fifteen digits of a number, so a longer id only looks whole.
    if abs(value) >= 10**_EXACT_DIGITS:
        return f"{value:.5E}"
    return str(int(value)) if value == int(value) else repr(value)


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
    for separator in _SEPARATORS:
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
    return Table(name, tuple(header), grid, files, row_numbers, author, source.named, thousands)


@lru_cache(maxsize=4096)
def _title(cell: str) -> str:
    return "" if _NO_NAME.fullmatch(cell) else composed(unescape_cell(cell.strip()))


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
    _check_shape(name, width, 0)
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
            _check_shape(name, width, len(flat))
    return flat, numbers


def _check_shape(name: str, columns: int, cells: int) -> None:
    if columns > limits.MAX_COLUMNS or cells > limits.MAX_CELLS:
        raise InputError(
            f"{name}: a table may have at most {limits.MAX_COLUMNS:,} columns "
            f"and {limits.MAX_CELLS:,} cells."
        )
