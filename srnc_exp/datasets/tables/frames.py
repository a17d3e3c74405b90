"""From data in memory to a Table: a data frame, records, or a list of texts."""

import sys
from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from srnc_exp.datasets.tables.table import Table
from srnc_exp.errors import UsageError, require

IN_MEMORY = Path("the data")


def is_table(data: Any) -> bool:
    """Whether `table_of` reads it. An array of numbers is no table."""
    if _is_frame(data):  # one of numbers whose columns have no names is an array too
        return not (is_numeric_frame(data) and list(data.columns) == list(range(data.shape[1])))
    return _is_mapping(data) or isinstance(_first(data), str | Mapping)


def is_numeric_frame(data: Any) -> bool:
    return _is_frame(data) and all(dtype.kind in "biuf" for dtype in data.dtypes)


def is_texts(data: Any) -> bool:
    return isinstance(_first(data), str)


def table_of(data: Any) -> Table:
    """Rows are numbered from 0. A mapping is one row, unless all its values are columns."""
    if _is_mapping(data) and not all(map(_is_column, data.values())):
        data = [data]
    if _is_frame(data) or _is_mapping(data):
        named = [(name, cells) for name, cells in data.items()]
    elif is_texts(data):
        named = [("text", data)]
    else:
        named = columns_of_records(list(data), IN_MEMORY)
    lengths = {len(cells) for _, cells in named}
    require(len(lengths) == 1, "The data needs one column or more, all of the same length.")
    return typed_table(IN_MEMORY, named, np.arange(lengths.pop()))


def columns_of_records(records: list[Any], path: Path) -> list[tuple[Any, list[Any]]]:
    require(
        all(isinstance(record, Mapping) for record in records),
        f'{path}: each row must name its cells, as in {{"text": "...", "label": "..."}}.',
    )
    names = dict.fromkeys(name for record in records for name in record)
    return [(name, [record.get(name) for record in records]) for name in names]


def typed_table(path: Path, named: Sequence[tuple[Any, Any]], row_numbers: np.ndarray) -> Table:
    names = [" ".join(str(name).split()) for name, _ in named]
    try:
        return Table(path, names, [as_column(cells) for _, cells in named], row_numbers)
    except UnicodeError as error:
        raise UsageError(f"{path} holds text that is not valid Unicode ({error}).") from None


def as_column(cells: Any) -> pa.ChunkedArray:
    """Cells of one type keep it, and cells of several become text. None and NaN are empty."""
    try:
        column = pa.array(cells, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        import pandas as pd

        texts = ["" if pd.isna(cell) is True else str(cell) for cell in cells]
        column = pa.array(texts, pa.string())
    return column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])


def label_column(labels: Any, table: Table) -> pa.ChunkedArray:
    """Labels that come apart from their rows. As in scikit-learn, the number -1 is no label."""
    labels = np.asarray(labels.cpu() if hasattr(labels, "detach") else labels, object)
    require(
        labels.shape in ((len(table),), (len(table), 1)),
        f"The labels must be {len(table):,} integers or strings, one per row.",
    )
    return as_column([None if isinstance(v, Real) and v == -1 else v for v in labels.ravel()])


def _is_frame(data: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(data, pandas.DataFrame)


def _is_mapping(data: Any) -> bool:
    # SciPy's dok_array is a dict too.
    return isinstance(data, Mapping) and not hasattr(data, "shape")


def _is_column(cells: Any) -> bool:
    return isinstance(cells, list | tuple) or getattr(cells, "ndim", 0) == 1


def _first(data: Any) -> Any:
    """A sequence's first text or record, past any missing values. Those alone are empty texts."""
    if not _is_column(data) or getattr(getattr(data, "dtype", None), "kind", "O") in "biuf":
        return None
    if all(item is None or (isinstance(item, float) and np.isnan(item)) for item in data):
        return ""
    return next((item for item in data if isinstance(item, str | Mapping)), None)
