"""A table of text cells, read a column at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from annotator.errors import InputError
from annotator.readers import cells, limits
from annotator.readers.notes import shortened
from annotator.readers.records import place

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Table:
    """`files` and `rows` say where each row of `cells` stood. An unnamed column's heading is "".

    `author` is the rater or judge to assume when no column names one. `thousands` is the mark
    that may group digits, given the file's separator. `from_judge` is set where the table's place
    in a release shows that it holds a judge's scores. `one_of_several` is a sheet among others.
    """

    name: str
    header: tuple[str, ...]
    cells: NDArray[np.object_]
    files: NDArray[np.object_]
    rows: NDArray[np.int64]
    author: str
    named: bool
    thousands: str = ","
    from_judge: bool = False
    one_of_several: bool = False

    def __len__(self) -> int:
        return len(self.rows)

    def title(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def only(self, keep: NDArray[np.bool_]) -> "Table":
        if keep.all():
            return self
        return replace(self, cells=self.cells[keep], files=self.files[keep], rows=self.rows[keep])

    def error(self, index: int, column: int, cause: str) -> InputError:
        cell = self.cells[index, column].strip()
        subject = f"'{shortened(cell)}'" if cell else "the cell"
        where = place(self.files[index], self.rows[index], self.title(column))
        return InputError(f"{where}: {subject} {cause}.")

    def read(self, column: int, parse: Callable[[str], Value]) -> NDArray[np.object_]:
        """Parse each distinct cell once. A ValueError becomes an InputError naming the place."""
        codes, distinct = pd.factorize(self.cells[:, column])
        values = np.empty(len(distinct), dtype=object)
        for code, cell in enumerate(distinct):
            try:
                values[code] = parse(cell)
            except ValueError as error:
                raise self.error(int(np.argmax(codes == code)), column, str(error)) from error
        return values[codes]

    def where(self, column: int, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        return self.read(column, test).astype(bool)

    def numbers(self, column: int) -> NDArray[np.float64]:
        return self.read(column, partial(cells.number, thousands=self.thousands)).astype(float)

    def filled(self, columns: Iterable[int]) -> NDArray[np.bool_]:
        """Which rows have a value in any of these columns."""
        found = np.zeros(len(self), dtype=bool)
        for column in columns:
            found |= ~self.where(column, cells.is_missing)
        return found


def stack(tables: Sequence[Table], name: str, judge: str) -> Table:
    """A judge's many small tables as one. Their columns may differ, and stand in any order."""
    header = tuple(dict.fromkeys(title for table in tables for title in table.header))
    stacked = np.full((sum(map(len, tables)), len(header)), "", dtype=object)
    column_of = {title: column for column, title in enumerate(header)}
    start = 0
    for table in tables:
        named = [title for title in table.header if title]
        if len(set(named)) < len(named):
            raise InputError(f"{table.name}: two columns have the same heading. Remove one.")
        stacked[start : start + len(table), [column_of[each] for each in table.header]] = (
            table.cells
        )
        start += len(table)
    files = np.concatenate([table.files for table in tables])
    rows = np.concatenate([table.rows for table in tables])
    first = tables[0]
    return Table(name, header, stacked, files, rows, judge, first.named, first.thousands, True)


def check_shape(name: str, columns: int, cells: int) -> None:
    if columns > limits.MAX_COLUMNS or cells > limits.MAX_CELLS:
        raise InputError(
            f"{name}: a table may have at most {limits.MAX_COLUMNS:,} columns "
            f"and {limits.MAX_CELLS:,} cells."
        )
