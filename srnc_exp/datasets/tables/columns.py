"""The feature matrix of a node table."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Matrix

_FEWEST_WORDS = 16
_LARGEST_WORD_SHARE = 0.25  # of the table's sum of squares; past it, a column is a quantity


def read_features(numbers: Numbers, columns: list[int], refuses_missing: bool) -> np.ndarray:
    """Rows × columns, with NaN for a missing number."""
    features = np.empty((len(numbers.table), len(columns)), np.float32, order="F")
    for position, column in enumerate(columns):
        features[:, position] = numbers.read(column)
        numbers.table.refuse(
            np.isnan(features[:, position]) & refuses_missing,
            column,
            "{cell} is a missing value, for which this model has no number. Fill it in, or add "
            "one such as dataset.missing=0.",
        )
    return features


def as_matrix(features: Matrix) -> Matrix:
    """Sparse if the columns are like counts of words, and dense if they need standardising."""
    values = features if isinstance(features, np.ndarray) else features.data
    num_rows, width = features.shape
    if (
        width >= _FEWEST_WORDS
        and 2 * np.count_nonzero(values) < num_rows * width
        and not (values < 0).any()
    ):
        words = sp.csr_array(features)
        squares = np.bincount(words.indices, np.nan_to_num(words.data) ** 2, width)
        if squares.max() <= _LARGEST_WORD_SHARE * squares.sum():
            return words
    return np.ascontiguousarray(dense(features))
