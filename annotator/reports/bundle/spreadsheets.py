"""Tables as CSV and Excel files in which text stays text."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from html import escape
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter
from xlsxwriter.utility import xl_col_to_name, xl_range

from annotator.readers.escaping import escape_cell
from annotator.transcript import WHOLE
from annotator.wording import visible

# Frames hold 0 in these columns where files leave the cell empty.
_EMPTY_AT = {"turn": WHOLE, "rubric_version": 0}
_CSV_ROWS_AT_ONCE = 100_000
_SHEET_ROWS = 1_048_575
_CELL_LETTERS = 32_767
# Excel reads _x0041_ as the letter A, unless its underscore is itself written that way.
_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NEEDS_QUOTES = re.compile('[,"\r\n]')


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    _save(path, _csv_parts(frame))


def as_csv(frame: pd.DataFrame) -> bytes:
    """Unrounded, with the byte-order mark that Excel needs to read UTF-8.

    The csv module gives the same bytes, but searches every cell and not each distinct one.
    """
    return b"".join(_csv_parts(frame))


def _csv_parts(frame: pd.DataFrame) -> Iterator[bytes]:
    yield _csv_lines([_csv_cell(str(name))] for name in frame).encode("utf-8-sig")
    for start in range(0, len(frame), _CSV_ROWS_AT_ONCE):
        part = frame.iloc[start : start + _CSV_ROWS_AT_ONCE]
        yield _csv_lines(_cells(column, _csv_cell) for _, column in part.items()).encode()


def _csv_lines(columns: Iterable[list[str]]) -> str:
    # A lone empty cell is quoted, or its row would pass for a blank line.
    lines = [",".join(row) or '""' for row in zip(*columns, strict=True)]
    return "\r\n".join([*lines, ""])


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: Path) -> None:
    _save(path, [as_workbook(sheets)])


def as_workbook(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """Each text cell is typed as text, so none needs a guard and none can be a formula.

    XlsxWriter makes the workbook as far as its headings. The rows are put in afterwards, because
    giving it the cells one by one takes ten times as long.
    """
    parts = {
        name + (f" {part + 1}" if part else ""): frame.iloc[start : start + _SHEET_ROWS]
        for name, frame in sheets.items()
        for part, start in enumerate(range(0, max(len(frame), 1), _SHEET_ROWS))
    }
    frames = {f"xl/worksheets/sheet{n}.xml": each for n, each in enumerate(parts.values(), start=1)}
    whole = io.BytesIO()
    with zipfile.ZipFile(_headings(parts)) as source, zipfile.ZipFile(whole, "w") as target:
        for entry in source.infolist():
            content = source.read(entry).decode()
            if entry.filename in frames:
                content = _with_rows(content, frames[entry.filename])
            target.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=3)
    return whole.getvalue()


def _save(path: Path, parts: Iterable[bytes]) -> None:
    """A table cut short by a full disk would pass for a whole one, so none is left."""
    file = path.open("wb")
    try:
        with file:
            file.writelines(parts)
    except BaseException:
        path.unlink()
        raise


def _cells(column: pd.Series, write: Callable[[Any], str]) -> list[str]:
    """Each distinct value is written once. Whatever is missing is ""."""
    if column.name in _EMPTY_AT and pd.api.types.is_integer_dtype(column):
        column = column.astype("Int64").mask(column == _EMPTY_AT[str(column.name)])
    codes, values = pd.factorize(column)
    written = np.array([*map(write, values.tolist()), ""], dtype=object)
    cells: list[str] = written[codes].tolist()
    return cells


def _csv_cell(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value)
    text = escape_cell(str(value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _headings(sheets: Mapping[str, pd.DataFrame]) -> io.BytesIO:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for name, frame in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
            for place, (heading, column) in enumerate(frame.items()):
                sheet.write_string(0, place, str(heading), bold)
                texts = [each for each in column.unique().tolist() if isinstance(each, str)]
                sheet.set_column(place, place, min(max(map(len, [str(heading), *texts])) + 3, 70))
    return file


def _with_rows(sheet: str, frame: pd.DataFrame) -> str:
    numbers = list(map(str, range(2, len(frame) + 2)))
    columns = [
        [
            cell and f'<c r="{letter}{number}"{cell}</c>'
            for number, cell in zip(numbers, _cells(column, _sheet_cell), strict=True)
        ]
        for letter, (_, column) in zip(
            map(xl_col_to_name, range(len(frame.columns))), frame.items(), strict=True
        )
    ]
    rows = "".join(
        f'<row r="{number}">{"".join(cells)}</row>'
        for number, *cells in zip(numbers, *columns, strict=True)
    )
    extent = xl_range(0, 0, len(frame), len(frame.columns) - 1)
    sheet = re.sub('(?<=<dimension ref=")[^"]*', extent, sheet)
    return sheet.replace("</sheetData>", f"{rows}</sheetData>")


def _sheet_cell(value: object) -> str:
    """What follows a cell's address in SpreadsheetML, or "" for an empty cell."""
    if isinstance(value, int | float):
        return f"><v>{+value}</v>" if isfinite(value) else ""
    text = escape(_CODE.sub("_x005F_", visible(str(value))[:_CELL_LETTERS]), quote=False)
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return text and f' t="inlineStr"><is><t{space}>{text}</t></is>'
