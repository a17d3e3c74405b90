"""A table as read from a file, and errors that point into it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.errors import UsageError, require

_NAMES_LISTED = 12


def fold(name: str) -> str:
    """What counts in a column's name: not its case, nor how its words are joined."""
    return " ".join(name.casefold().lstrip("~:#").replace("_", " ").replace("-", " ").split())


def listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_LISTED
    shown = "".join(filter(str.isprintable, ", ".join(names[:_NAMES_LISTED])))
    return shown + (f" and {more:,} more" if more > 0 else "")


@dataclass(eq=False)
class Table:
    CELLS_TO_TELL: ClassVar = 200

    path: Path
    names: list[str]  # "" for a column without one
    columns: list[pa.ChunkedArray]  # trimmed text or, without a delimiter, any type
    row_numbers: np.ndarray  # as a spreadsheet shows them
    delimiter: str | None = None  # None unless it was a text file
    header_row: int = 0  # 0 where the names are not a row
    notes: list[str] = field(default_factory=list)  # what was passed over

    def __post_init__(self) -> None:
        # Names that differ in case alone, such as the words "US" and "us", are two columns.
        self._exact = {name: column for column, name in enumerate(self.names)}
        self._folded = {fold(name): name for name in reversed(self._exact)}

    def require_distinct_names(self, columns: Sequence[int] | None = None) -> None:
        counts = Counter(filter(None, self.names))
        for name in counts if columns is None else [self.names[column] for column in columns]:
            count = counts[name]
            require(count == 1, f"{self.path} has {count} columns called {name!r}. Rename them.")

    def __len__(self) -> int:
        return len(self.row_numbers)

    def having(self, name: str, cells: pa.ChunkedArray) -> "Table":
        """The table with this column, in place of any other of its name."""
        kept = [column for column in range(len(self.names)) if column != self.find(name)]
        names, columns = [self.names[c] for c in kept], [self.columns[c] for c in kept]
        return replace(self, names=[*names, name], columns=[*columns, cells])

    def without_header(self) -> "Table":
        """For a file whose first row holds values. The columns are then called 1, 2 and so on."""
        if not self.header_row:
            return self
        filled = [c for c, name in enumerate(self.names) if name or self.first_values(c)]
        columns = [
            pa.chunked_array([[self.names[column]], *self.text(column).chunks], pa.string())
            for column in range(filled[0], filled[-1] + 1)
        ]
        names, rows = list(map(str, range(1, len(columns) + 1))), self.row_numbers
        return Table(self.path, names, columns, np.r_[self.header_row, rows], self.delimiter)

    def find(self, *names: str) -> int | None:
        """The column that has the first of these names that any has."""
        for name in names:
            if name in self._exact:
                return self._exact[name]
            if fold(name) in self._folded:
                return self._exact[self._folded[fold(name)]]
        return None

    def column(self, name: str, setting: str) -> int:
        if (found := self.find(name)) is None:
            raise UsageError(
                f"{self.path} has no column {name!r} for dataset.{setting}. "
                f"Its columns are {listed(self.names)}."
            )
        return found

    def text(self, column: int) -> pa.ChunkedArray:
        """A column's cells as text; "" where there is nothing."""
        cells = self.columns[column]
        if self.delimiter and cells.type == pa.string():
            return cells
        try:
            if pa.types.is_floating(cells.type):
                cells = pc.if_else(pc.is_nan(cells), None, cells)
                with suppress(pa.ArrowInvalid):  # else a long id would be written as 1.2e+10
                    cells = cells.cast(pa.int64())
            return pc.utf8_trim_whitespace(cells.cast(pa.string())).fill_null("")
        except pa.ArrowException:
            several = " A cell must hold one value, not several." * pa.types.is_nested(cells.type)
            raise UsageError(
                f"{self.path}, column {self.names[column]!r}: {cells.type} is not text.{several}"
            ) from None

    def is_text(self, column: int) -> bool:
        kind = self.columns[column].type
        kind = kind.value_type if pa.types.is_dictionary(kind) else kind
        return kind in (pa.string(), pa.large_string(), pa.string_view())

    def first_values(self, column: int) -> list[str]:
        """The different ones among the first cells that are not empty."""
        cells = self.text(column) if self.is_text(column) else self.columns[column].drop_null()
        cells = cells.filter(pc.not_equal(cells, "")) if self.is_text(column) else cells
        first = pc.unique(cells[: self.CELLS_TO_TELL])
        return [str(cell) for cell in first.to_pylist()]

    def distinct(self, column: int) -> tuple[list[str], np.ndarray]:
        """A column's values in order of appearance, and each row's position among them."""
        text = self.text(column)
        values = pc.unique(text)
        return values.to_pylist(), pc.index_in(text, values).to_numpy().astype(np.int64)

    def refuse(self, bad: np.ndarray, column: int, problem: str) -> None:
        """Raise for the first row that `bad` marks. `{cell}` in `problem` stands for its value."""
        if not bad.any():
            return
        row, others = int(bad.argmax()), int(bad.sum()) - 1
        cell = self.text(column)[row].as_py() if "{cell}" in problem else ""
        raise UsageError(
            f"{self.path}, row {self.row_numbers[row]}{f' (and {others:,} more)' if others else ''}"
            f", column {self.names[column] or column + 1!r}: "
            + problem.replace("{cell}", repr(cell[:60]) if cell else "an empty cell", 1)
        )
