"""What a column holds, to judge by its cells and its name."""

import re
from collections.abc import Sequence
from enum import Enum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.categories import MAX_VALUES
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.numbers import LARGEST, Numbers
from srnc_exp.datasets.tables.table import Table
from srnc_exp.datasets.tables.vectors import first_vectors
from srnc_exp.features.words import is_unspaced, runs

_FEWEST_ROWS = 20  # whose order or spacing is evidence of anything
_MOST_CATEGORIES, _LONGEST_NAME, _MOST_WORDS = 50, 30, 3  # the last two on average
_DATE_OR_TIME = re.compile(r"\d+[-/.:]\d+[-/.:]\d+|\d:\d\d|\d{4}-\d\d$")
_WHOLE = re.compile(r"[+-]?\d+(\.0)?")
_NUMBERING = ("no", "nr", "num", "number", "ref", "key", "code", "index", "idx", "row", "#")
_CODE = r"""['"]?(\d+|[^\W\d][\w.-]*)['"]?"""
_CODES = re.compile(
    rf"\d+([,;| ] ?\d+)*|{_CODE}([,;|]{_CODE})*[;|]?|[\[({{]({_CODE}(, ?{_CODE})*)?[\])}}]"
)
_ONE_NUMBER = re.compile(r"\d+,\d+|[1-9]\d{0,2}((,\d{2,3})*,\d{3}|( \d{3})+(,\d+)?)")


class Kind(Enum):
    NUMBERS = "numbers"
    CATEGORIES = "categories"
    TEXT = "text"  # prose, or lists of codes
    VECTORS = "vectors"
    KEY = "an id or a counter"
    RISING = "a counter, or numbers that the rows are sorted by"
    SETS = "vectors, or lists of codes"
    OTHER = ""


def kind_of(table: Table, column: int, numbers: Numbers) -> Kind:
    stored = table.columns[column].type
    if vectors := first_vectors(table, column):
        cells = [str(number) for vector in vectors for number in vector]
        are_sets = all(len(set(vector)) == len(vector) for vector in vectors)
        is_unclear = are_sets and len(vectors) >= _FEWEST_ROWS and all(map(str.isdecimal, cells))
        return Kind.SETS if is_unclear else Kind.VECTORS
    if pa.types.is_nested(stored):
        items = getattr(stored, "value_type", pa.null())
        are_codes = pa.types.is_integer(items) or items in (pa.string(), pa.large_string())
        return Kind.TEXT if are_codes else Kind.OTHER
    cells = table.first_values(column)
    if _are_codes(cells):
        return Kind.TEXT
    if pa.types.is_dictionary(stored) and _are_categories(table, column):
        return Kind.CATEGORIES
    if numbers.is_numeric(column):
        return _kind_of_numbers(table, column, numbers, cells)
    if table.is_text(column) and _are_categories(table, column):
        return Kind.CATEGORIES
    is_prose = table.is_text(column) and 2 * sum(map(_is_prose, cells)) > len(cells) > 1
    return Kind.TEXT if is_prose else Kind.OTHER


def could_be_ids(table: Table, column: int) -> bool:
    """Whether each row has a value of its own, which is no fraction or list."""
    if pa.types.is_nested(table.columns[column].type):
        return False
    cells = table.first_values(column)
    return (
        len(cells) == min(len(table), table.CELLS_TO_TELL)
        and not any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", cell) for cell in cells)
        and len(pc.unique(table.text(column))) == len(table)
    )


def is_named_id(name: str) -> bool:
    words = _words(name)
    return "id" in words[:1] + words[-1:]


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|#", name)]


def _kind_of_numbers(table: Table, column: int, numbers: Numbers, cells: list[str]) -> Kind:
    """Whole numbers are keys if their name, their length or their lack of repeats says so."""
    name, whole = table.names[column], [cell for cell in cells if _WHOLE.fullmatch(cell)]
    if 2 * len(whole) <= len(cells) or any("." in cell for cell in {*cells} - {*whole}):
        return Kind.NUMBERS
    if is_named_id(name):
        return Kind.CATEGORIES if _are_categories(table, column) else Kind.KEY
    if "".join(_words(name)[-1:]) in _NUMBERING and _share_distinct(table, column) >= 0.9:
        return Kind.KEY
    if len(cells) < _FEWEST_ROWS // 2 or len(whole) < len(cells):
        return Kind.NUMBERS
    values = numbers.values(column)
    values = values[np.isfinite(values)]
    distinct, steps = np.unique(values), np.diff(values)
    if 1e7 <= distinct[0] > distinct[-1] / 10 or np.median(np.abs(values)) > LARGEST:
        return Kind.KEY
    if len(distinct) < _FEWEST_ROWS:
        return Kind.NUMBERS
    # Measurements repeat at least as often as draws from their range would.
    places = np.ptp(distinct) / max(np.gcd.reduce(np.diff(distinct).clip(max=2**62).astype(int)), 1)
    by_chance = len(values) + places * np.expm1(-len(values) / places)
    if by_chance >= 7 + 10 * (len(values) - len(distinct)):
        return Kind.KEY
    return Kind.RISING if (steps > 0).all() or (steps < 0).all() else Kind.NUMBERS


def _share_distinct(table: Table, column: int) -> float:
    text = table.text(column)
    filled = text.filter(pc.not_equal(text, ""))
    return len(pc.unique(filled)) / len(filled)


def _are_codes(cells: Sequence[str]) -> bool:
    """Whether the cells are lists such as 412,877,130, and no numbers with thousands."""
    lists = [cell for cell in cells if _CODES.fullmatch(cell)]
    several = [cell for cell in lists if re.search(r"[,;| \[({]", cell)]
    if len(lists) < 0.9 * len(cells) or len(several) < max(0.1 * len(cells), 3):
        return False
    if sum(not _ONE_NUMBER.fullmatch(cell) for cell in several) >= max(0.03 * len(several), 3):
        return not all(re.fullmatch(r"\(?\d+\)?", cell) for cell in lists)  # as accountants write
    # A tenth of a number's later groups start with 0, and its first group is often short.
    parts = [re.split("[, ]", cell) for cell in several]
    later = [part for cell in parts for part in cell[1:]]
    are_alike = sum(len(cell[0]) == 3 for cell in parts) >= 0.8 * len(parts)
    return are_alike and len(later) >= 40 and all(len(p) == 3 and p[0] != "0" for p in later)


def _are_categories(table: Table, column: int) -> bool:
    """Whether a column has a few short values, which repeat and are no dates."""
    if len(pc.unique(table.text(column))) > MAX_VALUES:
        return False
    cells, positions = table.distinct(column)
    values = set(filter(None, map(plain_spelling, cells)))
    filled = np.array([bool(cell) for cell in cells])[positions].sum()
    return (
        1 < len(values) <= min(_MOST_CATEGORIES, filled / 2)
        and sum(map(len, values)) <= _LONGEST_NAME * len(values)
        and sum(len(value.split()) for value in values) <= _MOST_WORDS * len(values)
        and not any(map(_DATE_OR_TIME.search, values))
    )


def _is_prose(cell: str) -> bool:
    worded = [run for run in runs(cell) if run[0].isalpha()]
    is_date = len(cell) <= _LONGEST_NAME + 10 and re.search(r"\d:\d\d.*\d{4}|\d{4}.*\d:\d\d", cell)
    several = len(cell.split()) > 1 and len(worded) > 1
    return any(map(is_unspaced, worded)) or (several and not is_date)
