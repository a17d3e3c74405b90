"""Numbers as people and spreadsheets write them. One that can be read two ways is refused."""

import re
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.errors import UsageError

LARGEST = 1e15  # sums of squares must fit single precision
_MISSING = ("", "na", "n/a", "#n/a", "#div/0!", "nan", "null", "none", "-", "–", "—", "?")
_OTHER_MARKS = str.maketrans("．，－＋％\u066b\u066c", ".,-+%.,")  # full-width and Arabic
_REWRITES = (
    (r"[$€£¥₹%]", ""),
    (r"(\d)[\s\pZ'’](\d{3}\b)", r"\1\2"),  # twice, for the matches overlap in 1 000 000
    (r"(\d)[\s\pZ'’](\d{3}\b)", r"\1\2"),
    (r"^[\s\pZ']+|[\s\pZ]+$", ""),
    (r"^[−–]\s*|^-\s+", "-"),
    (r"^\((.+)\)$|^(.+)-$", r"-\1\2"),  # as accountants write a negative number
    (r"^(true|yes)$", "1"),
    (r"^(false|no)$", "0"),
)
_SPELLINGS = {
    decimal: rf"^[+-]?((\d+|[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{decimal}]\d*)?"
    rf"|[{decimal}]\d+)(e[+-]?\d+)?$|^[+-]?inf(inity)?$"
    for decimal, group in (".,", ",.")
}


class Numbers:
    """Reads the numeric columns of one table. `decimal` is ".", "," or None to find out.

    `marks` collects the decimal mark of each column that shows one. `earlier` are those of the
    table that a model was trained on, which decide where this table's cells do not.
    """

    def __init__(
        self, table: Table, decimal: str | None, earlier: dict[str, str] | None = None
    ) -> None:
        self.table, self.decimal, self._earlier = table, decimal, earlier or {}
        self.marks: dict[str, str] = {}
        shared = set(self._earlier.values())
        self._shared_mark = shared.pop() if len(shared) == 1 else None

    def is_numeric(self, column: int) -> bool:
        """Whether half or more of the filled cells are numbers."""
        if (values := self._plain(column)) is not None:
            return not np.isnan(values).all()
        try:
            cells = self._cleaned(column)
        except UsageError:  # lists and bytes
            return False
        numbers = np.logical_or(*self._readable(cells).values()).sum()
        return bool(numbers and 2 * numbers >= (~_is_missing(cells)).sum())

    def values(self, column: int) -> np.ndarray:
        """NaN where one is missing."""
        if (values := self._plain(column)) is None:
            return self._spelled(column)
        if self.table.is_text(column) and len(self._pointed(column)):
            self.marks[fold(self.table.names[column])] = "."
        return values

    def read(self, column: int) -> np.ndarray:
        """The values, which must be finite."""
        values = self.values(column)
        self.table.refuse(
            np.abs(values) > LARGEST,
            column,
            f"{{cell}} is infinite or past ±{LARGEST:g}. Correct it, or if the column holds ids, "
            "list it in dataset.ignore.",
        )
        return values

    def _plain(self, column: int) -> np.ndarray | None:
        """The usual case, in which the column needs no more than a cast."""
        cells = self.table.columns[column]
        if self.table.is_text(column) and self._may_be_grouped(column):
            return None
        try:
            return cells.cast(pa.float64(), safe=False).to_numpy()
        except pa.ArrowException:
            return None

    def _pointed(self, column: int) -> pa.ChunkedArray:
        cells = self.table.text(column)
        return cells.filter(pc.match_substring(cells, "."))

    def _earlier_mark(self, column: int) -> str | None:
        return self._earlier.get(fold(self.table.names[column]), self._shared_mark)

    def _may_be_grouped(self, column: int) -> bool:
        """Whether the column's points, as in 1.234, may stand between thousands."""
        pointed, decimal = self._pointed(column), self.decimal or self._earlier_mark(column)
        if not len(pointed) or decimal:
            return bool(len(pointed)) and decimal == ","
        first = pointed.slice(0, Table.CELLS_TO_TELL)
        return pc.all(pc.match_substring_regex(first, _SPELLINGS[","])).as_py()

    def _spelled(self, column: int) -> np.ndarray:
        cells = self._cleaned(column)
        readable, missing = self._readable(cells), _is_missing(cells)
        earlier = self.decimal or self._earlier_mark(column)
        decimal = self.decimal or _favoured([readable]) or earlier
        marked = pc.match_substring_regex(cells, "[.,]").to_numpy()
        doubtful = marked & readable["."] & readable[","]
        self.table.refuse(
            doubtful & (earlier not in (None, decimal)),
            column,
            "{cell} may have decimals or thousands, since the column has another decimal mark "
            "than it had in training. Add dataset.decimal=point or dataset.decimal=comma.",
        )
        if decimal is None and doubtful.any():
            decimal = self._decimal_of_file
            # Outside files with semicolons, a point that nothing contradicts is a decimal point.
            if self.table.delimiter != ";":
                doubtful &= pc.match_substring(cells, ",").to_numpy()
            self.table.refuse(
                doubtful & (decimal is None),
                column,
                "{cell} may have decimals or thousands. Add dataset.decimal=point or "
                "dataset.decimal=comma, or if it is a list of codes, name it in dataset.text.",
            )
        decimal = decimal or "."
        if marked.any():
            self.marks[fold(self.table.names[column])] = decimal
        self.table.refuse(
            ~readable[decimal] & ~missing,
            column,
            f"{{cell}} is not a number with a decimal {'point' if decimal == '.' else 'comma'}. "
            "Correct it, or list the column in dataset.ignore.",
        )
        cells = pc.replace_substring(cells, "," if decimal == "." else ".", "")
        cells = pc.if_else(pa.array(missing), "nan", pc.replace_substring(cells, ",", "."))
        percent = pc.ends_with(self.table.text(column), "%").to_numpy()
        return cells.cast(pa.float64()).to_numpy() / np.where(percent, 100, 1)

    @cached_property
    def _decimal_of_file(self) -> str | None:
        numeric = filter(self.is_numeric, range(len(self.table.names)))
        return _favoured([self._readable(self._cleaned(column)) for column in numeric])

    def _cleaned(self, column: int) -> pa.ChunkedArray:
        text = self.table.text(column)
        distinct = pc.unique(text)
        cleaned = pc.utf8_lower(distinct)
        if pc.any(pc.match_substring_regex(cleaned, r"[^\P{Nd}0-9]")).as_py():
            cleaned = pa.array(map(_in_ascii_digits, cleaned.to_pylist()), pa.string())
        for pattern, replacement in _REWRITES:
            cleaned = pc.replace_substring_regex(cleaned, pattern, replacement)
        return cleaned.take(pc.index_in(text, distinct))

    @staticmethod
    def _readable(cells: pa.ChunkedArray) -> dict[str, np.ndarray]:
        return {
            decimal: pc.match_substring_regex(cells, pattern).to_numpy()
            for decimal, pattern in _SPELLINGS.items()
        }


def _in_ascii_digits(cell: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), cell)
    return digits.translate(_OTHER_MARKS)


def _is_missing(cells: pa.ChunkedArray) -> np.ndarray:
    return pc.is_in(cells, pa.array(_MISSING)).to_numpy()


def _favoured(columns: list[dict[str, np.ndarray]]) -> str | None:
    """The decimal mark with which more cells can be read."""
    lead = sum(int(readable["."].sum()) - int(readable[","].sum()) for readable in columns)
    return None if lead == 0 else "." if lead > 0 else ","
