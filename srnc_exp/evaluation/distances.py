"""Distances among a few thousand rows. NumPy and SciPy alone, so that `predict` starts quickly."""

from collections.abc import Iterator

import numpy as np

from srnc_exp.nn.scaling import dense, unit_rows
from srnc_exp.task import Matrix

_BLOCK_ROWS = 512


def sample(rows: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the rows, in order, and the same each time."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def directions(rows: Matrix) -> Matrix:
    """Sparse rows at unit length. One with columns but no word is short, and so near all others."""
    return rows if isinstance(rows, np.ndarray) else unit_rows(rows)


def squared_distances(rows: Matrix, others: Matrix) -> np.ndarray:
    return np.vstack(list(_blocks(rows, others)))


def nearest(rows: Matrix, others: Matrix, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, its `count` nearest among `others`, nearest first; and squared distances."""
    found, distances = [], []
    for block in _blocks(rows, others):
        near = np.argpartition(block, count - 1, axis=1)[:, :count]
        order = np.argsort(np.take_along_axis(block, near, axis=1), axis=1)
        found.append(np.take_along_axis(near, order, axis=1))
        distances.append(np.take_along_axis(block, found[-1], axis=1))
    return np.vstack(found), np.vstack(distances)


def _blocks(rows: Matrix, others: Matrix) -> Iterator[np.ndarray]:
    lengths = (others * others).sum(axis=1)
    columns = others.T if isinstance(others, np.ndarray) else others.T.tocsr()
    for start in range(0, rows.shape[0], _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        yield ((block * block).sum(axis=1)[:, None] + lengths - 2 * dense(block @ columns)).clip(0)
