"""An xlsx file's sheets as rows of text."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from annotator.errors import InputError
from annotator.readers import limits
from annotator.readers.sources import Source, check_archive
from annotator.readers.table import check_shape

_EXACT_DIGITS = 15
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')

Grid = list[list[str]]


def read_sheets(source: Source) -> list[tuple[str, Grid]]:
    """The title and rows of each visible sheet that holds anything."""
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
                    rows = _grid(source, sheet.iter_rows(values_only=True))
                    _fill_merged(sheet, rows)
                    sheets.append((sheet.title, rows))
    except InputError:
        raise
    # openpyxl lets through whatever its XML parser and its own look-ups raise.
    except Exception as error:
        raise InputError(f"{source.name}: this workbook is damaged. Save it again.") from error
    return [(title, rows) for title, rows in sheets if any(map(any, rows))]


def _grid(source: Source, values: Iterable[Sequence[object]]) -> Grid:
    rows: Grid = []
    width = 1
    for row in values:
        rows.append([_as_text(value) for value in row])
        while rows[-1] and not rows[-1][-1]:
            rows[-1].pop()
        width = max(width, len(rows[-1]))
        check_shape(source.name, width, width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _fill_merged(sheet: Any, rows: Grid) -> None:
    """A cell merged down a column, as pandas writes an index, stands for each of its rows."""
    from openpyxl.utils import column_index_from_string

    # Only a sheet loaded whole lists its merged cells, and that builds an object for every cell.
    with sheet._get_source() as xml:
        merged = _MERGED_DOWN.findall(xml.read())
    ends: dict[int, int] = {}
    spans = ((column_index_from_string(c.decode()) - 1, int(a), int(b)) for c, a, b in merged)
    for column, top, bottom in sorted(spans):
        if ends.get(column, 0) < top <= len(rows) and column < len(rows[0]):
            ends[column] = bottom
            for row in filter(any, rows[top:bottom]):
                row[column] = rows[top - 1][column]


def _as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    # Excel keeps fifteen digits of a number, so a longer id only looks whole.
    if abs(value) >= 10**_EXACT_DIGITS:
        return f"{value:.5E}"
    return str(int(value)) if value == int(value) else repr(value)
