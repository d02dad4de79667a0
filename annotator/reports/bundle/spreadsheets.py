"""Tables as CSV and Excel files in which text stays text."""

from collections.abc import Mapping
from datetime import UTC, datetime
from math import isfinite
from pathlib import Path

import pandas as pd
import xlsxwriter

from annotator.readers.escaping import escape_cell
from annotator.transcript import WHOLE

# Frames hold 0 in these columns where files leave the cell empty.
_EMPTY_AT = {"turn": WHOLE, "rubric_version": 0}
_SHEET_ROWS = 1_048_575


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Unrounded, with the byte-order mark that Excel needs to read UTF-8."""
    columns = {escape_cell(str(name)): _for_csv(column) for name, column in frame.items()}
    pd.DataFrame(columns).to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def _for_csv(column: pd.Series) -> pd.Series:
    if pd.api.types.is_bool_dtype(column):
        return column.map({True: "true", False: "false"})
    if pd.api.types.is_numeric_dtype(column):
        return _with_empties(column)
    codes, texts = pd.factorize(column.fillna(""))
    escaped = pd.Series([escape_cell(str(text)) for text in texts.tolist()], dtype=object)
    return escaped.take(codes).set_axis(column.index)


def _with_empties(column: pd.Series) -> pd.Series:
    if column.name in _EMPTY_AT and pd.api.types.is_integer_dtype(column):
        return column.astype("Int64").mask(column == _EMPTY_AT[str(column.name)])
    return column


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: Path) -> None:
    """Each text cell is typed as text, so none needs a guard and none can be a formula."""
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        bold = workbook.add_format({"bold": True, "bottom": 1})
        for name, frame in sheets.items():
            for start in range(0, max(len(frame), 1), _SHEET_ROWS):
                part = f" {start // _SHEET_ROWS + 1}" if start else ""
                sheet = workbook.add_worksheet(name + part)
                _fill(sheet, frame.iloc[start : start + _SHEET_ROWS], bold)


def _fill(
    sheet: xlsxwriter.worksheet.Worksheet, frame: pd.DataFrame, bold: xlsxwriter.format.Format
) -> None:
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
    for place, (name, column) in enumerate(frame.items()):
        sheet.write_string(0, place, str(name), bold)
        widest = len(str(name))
        for row, value in enumerate(_with_empties(column).tolist(), start=1):
            if isinstance(value, str):
                if value:
                    _write_text(sheet, row, place, value)
                    widest = max(widest, len(value))
            elif isinstance(value, int | float) and isfinite(value):
                sheet.write_number(row, place, value)
        sheet.set_column(place, place, min(widest + 3, 70))


def _write_text(sheet: xlsxwriter.worksheet.Worksheet, row: int, place: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own rich-text XML, unless it is given in pieces.
        sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(row, place, text)
