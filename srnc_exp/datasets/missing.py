"""Missing numbers in a user's table. They are NaN until a shift has said which rows train."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from srnc_exp.numerics.neighbours import sample
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Dataset, Matrix

_MOST_ROWS = 5000  # that decide a column's usual value


def usual_values(features: Matrix, rows: np.ndarray, count: int, mean: bool) -> list[float]:
    """The medians or the means of the first `count` columns; 0 where the `rows` have no value."""
    cells = dense(features[sample(rows, _MOST_ROWS)][:, :count])
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return np.nan_to_num((np.nanmean if mean else np.nanmedian)(cells, axis=0)).tolist()


def filled(dataset: Dataset, fills: Sequence[float] | float) -> Dataset:
    """`fills` are for the first columns, which alone can lack a number."""
    features = dataset.features
    if not np.isnan(features if isinstance(features, np.ndarray) else features.data).any():
        return dataset
    features, by_column = features.copy(), np.resize(fills, features.shape[1]).astype(np.float32)
    if isinstance(features, np.ndarray):
        np.copyto(features, by_column, where=np.isnan(features))
    else:
        np.copyto(features.data, by_column[features.indices], where=np.isnan(features.data))
        features.eliminate_zeros()
    return replace(dataset, features=features)
