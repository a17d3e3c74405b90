"""Columns of categories, each of which becomes one column of 0 and 1 for each of its values."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.limits import require_size
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require
from srnc_exp.store.row_keys import text_hashes

MAX_VALUES = 1000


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
