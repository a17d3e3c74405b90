"""The feature matrix of a node table."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Matrix

_FEWEST_WORDS = 16
_LARGEST_WORD_SHARE = 0.25  # of the table's sum of squares; past it, a column is a quantity


def read_features(
    numbers: Numbers, columns: list[int], missing: str | float | list[float] | None
) -> tuple[np.ndarray, list[float] | None]:
    """Rows × columns, and the value that stands in each column for a missing one."""
    table = numbers.table
    features, fills = np.empty((len(table), len(columns)), np.float32, order="F"), []
    for position, column in enumerate(columns):
        values = numbers.read(column)
        absent = np.isnan(values)
        if missing is None:
            table.refuse(
                absent,
                column,
                "{cell} is a missing value. Fill it in, add dataset.missing=mean or "
                "dataset.missing=0, or list the column in dataset.ignore.",
            )
        elif isinstance(missing, str):
            fills.append(float(values[~absent].sum() / max((~absent).sum(), 1)))
        else:
            fills.append(float(missing[position] if isinstance(missing, list) else missing))
        features[:, position] = np.where(absent, fills[-1], values) if fills else values
    return features, fills or None


def as_matrix(features: Matrix) -> Matrix:
    """Sparse if the columns are like counts of words, and dense if they need standardising."""
    values = features if isinstance(features, np.ndarray) else features.data
    num_rows, width = features.shape
    if (
        width >= _FEWEST_WORDS
        and 2 * np.count_nonzero(values) < num_rows * width
        and values.min(initial=0) >= 0
    ):
        words = sp.csr_array(features)
        squares = (words * words).sum(axis=0)
        if squares.max() <= _LARGEST_WORD_SHARE * squares.sum():
            return words
    return np.ascontiguousarray(dense(features))
