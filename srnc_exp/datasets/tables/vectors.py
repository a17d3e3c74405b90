"""Embeddings: a column with a list of numbers in each cell, or a .npy file beside the table."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.limits import require_size
from srnc_exp.datasets.tables.numbers import LARGEST
from srnc_exp.datasets.tables.table import Table
from srnc_exp.errors import UsageError, require

_CELLS_TO_TELL = 20
_NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
# What Python, NumPy and torch print round the numbers.
_WRAPPING = r"np\.float\d+|array|tensor|dtype=[\w.]+|[\[\](){},;]"
_IN_BRACKETS = r"^(array|tensor)?[\[({]+\s*(np\.float\d+\()?[+-]?\.?\d"


def is_vector_file(name: object) -> bool:
    return str(name).lower().endswith(".npy")


def first_vectors(table: Table, column: int) -> list[list[Any]]:
    """The first filled cells, if they are lists of numbers, all as long."""
    cells = table.columns[column]
    if table.is_text(column):
        cells = pa.array(table.first_values(column)[:_CELLS_TO_TELL], pa.string())
        if not pc.all(pc.match_substring_regex(cells, _IN_BRACKETS)).as_py():
            return []
        cells = _split(cells)
    elif not _is_list_of_numbers(cells.type):
        return []
    lists = cells.drop_null()[:_CELLS_TO_TELL].to_pylist()
    return lists if len(set(map(len, lists))) == 1 and len(lists[0]) > 1 else []


def read_vector_column(table: Table, column: int) -> np.ndarray:
    cells = table.columns[column]
    is_typed = _is_list_of_numbers(cells.type)
    lists = cells if is_typed else _split(table.text(column))
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    values, rows = pc.list_flatten(lists), np.repeat(np.arange(len(table)), lengths)

    def refuse(bad_values: np.ndarray, problem: str) -> None:
        table.refuse(np.bincount(rows[bad_values], minlength=len(table)) > 0, column, problem)

    table.refuse(lengths == 0, column, "the vector is missing. Add it, or remove the row.")
    if not is_typed:
        refuse(
            pc.equal(values, "...").to_numpy(),
            "the vector was cut short with ... as it was written. Save the table as Parquet.",
        )
        is_number = pc.match_substring_regex(values, f"^{_NUMBER}$").to_numpy()
        refuse(~is_number, "{cell} is not a list of numbers, such as [0.1, -0.2].")
    width = int(np.bincount(lengths).argmax())
    table.refuse(lengths != width, column, f"the vector's length is not {width}, as in other rows.")
    require_size(table.path, len(table), width)
    numbers = values.cast(pa.float32(), safe=False).to_numpy()
    refuse(~(np.abs(numbers) <= LARGEST), "the vector has a missing or infinite number.")
    return numbers.reshape(len(table), width)


def read_vector_file(path: Path, table: Table) -> np.ndarray:
    try:
        vectors = np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read {path} as an array of numbers: {error}") from None
    require(
        vectors.ndim == 2 and len(vectors) == len(table) and vectors.dtype.kind in "biuf",
        f"{path} must hold a vector of numbers for each of the {len(table):,} rows of "
        f"{table.path.name}, in the same order. It has the shape {vectors.shape}.",
    )
    require_size(path, *vectors.shape)
    numbers = np.array(vectors, np.float32)
    bad = ~(np.abs(numbers) <= LARGEST).all(axis=1)
    require(not bad.any(), f"{path}, vector {bad.argmax()} has a missing or infinite number.")
    return numbers


def _is_list_of_numbers(kind: pa.DataType) -> bool:
    if not pa.types.is_nested(kind) or not hasattr(kind, "value_type"):
        return False
    return bool(pa.types.is_floating(kind.value_type) or pa.types.is_integer(kind.value_type))


def _split(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    # Between semicolons, a comma is a decimal mark.
    pointed = pc.replace_substring(cells, ",", ".")
    cells = pc.if_else(pc.match_substring(cells, ";"), pointed, cells)
    bare = pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, _WRAPPING, " "))
    return pc.utf8_split_whitespace(pc.if_else(pc.equal(bare, ""), None, bare))
