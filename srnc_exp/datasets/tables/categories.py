"""Columns of categories, each of which becomes one column of 0 and 1 for each of its values."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp import runtime
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.reading import require_size
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.task import UNLABELLED

MAX_VALUES = 1000
_MOST_UNASKED = 50  # values of a column that is taken for categories without being named
_LONGEST_NAME, _MOST_WORDS = 30, 3  # of such a column's values, on average
_DATE_OR_TIME = re.compile(r"\d+[-/.:]\d+[-/.:]\d+|\d:\d\d|\d{4}-\d\d$")


def holds_categories(table: Table, column: int) -> bool:
    """Whether a column has a few short values, which repeat and are no dates."""
    if not table.is_text(column) and not pa.types.is_dictionary(table.columns[column].type):
        return False
    if len(pc.unique(table.text(column))) > MAX_VALUES:
        return False
    cells, positions = table.distinct(column)
    values = set(filter(None, map(plain_spelling, cells)))
    filled = np.array([bool(cell) for cell in cells])[positions].sum()
    return (
        1 < len(values) <= min(_MOST_UNASKED, filled / 2)
        and sum(map(len, values)) <= _LONGEST_NAME * len(values)
        and sum(len(value.split()) for value in values) <= _MOST_WORDS * len(values)
        and not any(map(_DATE_OR_TIME.search, values))
    )


def read_categories(
    table: Table, column: int, known: list[str] | None, salt: str | None = None
) -> tuple[np.ndarray, list[str]]:
    """Rows × values, and the values. An empty cell, or one that is not `known`, is all zeros.

    With a `salt`, the `known` values are hashes.
    """
    cells, positions = table.distinct(column)
    cells, name = [plain_spelling(cell) for cell in cells], table.names[column]
    values = sorted(set(filter(None, cells))) if known is None else known
    require(
        len(values) <= MAX_VALUES,
        f"{table.path}, column {name!r} has {len(values):,} different values, past the limit of "
        f"{MAX_VALUES:,} for dataset.categories. Leave it out, or name it in dataset.text.",
    )
    require_size(table.path, len(table), len(values))
    places = {value: place for place, value in enumerate(values)}
    sought = text_hashes(cells, salt.encode()) if salt else cells
    codes = np.array([places.get(value, -1) for value in sought])
    if new := sorted({cell for cell, code in zip(cells, codes, strict=True) if cell and code < 0}):
        runtime.warn(
            "new_category",
            f"Column {name!r} has values that the model has not seen, which it reads as empty: "
            f"{listed(new)}.",
        )
    return codes[positions, None] == np.arange(len(values)), values


def warn_if_label_in_disguise(name: str, indicators: np.ndarray, labels: np.ndarray) -> None:
    rows = (labels != UNLABELLED) & indicators.any(axis=1)
    if not rows.any():
        return
    pairs = np.unique([indicators[rows].argmax(axis=1), labels[rows]], axis=1)
    if 1 < pairs.shape[1] == len(set(pairs[0])) == len(set(pairs[1])) <= rows.sum() / 5:
        runtime.warn(
            "category_repeats_label",
            f"Column {name!r} has one value for each class, so it gives the label away. If new "
            "rows will not have it, list it in dataset.ignore.",
        )
