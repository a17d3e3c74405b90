"""Exact nearest neighbours. NumPy and SciPy alone, so that `predict` starts quickly."""

from collections.abc import Iterator

import numpy as np

from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.task import Matrix

SAME = 1 - 1e-5  # the cosine from which two rows are one
_BLOCK_ROWS, _BUNDLE = 512, 12
# Up to so many columns, sparse rows multiply thrice as fast if a few at a time are made dense.
_NARROW, _DENSE_ROWS = 8192, 64


def sample(rows: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the rows, in order, and the same each time."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def directions(rows: Matrix) -> Matrix:
    """Sparse rows at unit length. One with columns but no word is short, and so near all others."""
    return rows if isinstance(rows, np.ndarray) else unit_rows(rows)


def inner_products(rows: Matrix, others: Matrix) -> np.ndarray:
    return np.vstack([products for _, products in _with_products(rows, others)])


def squared_distances(rows: Matrix, others: Matrix) -> np.ndarray:
    return np.vstack(list(_blocks(rows, others)))


def nearest(rows: Matrix, others: Matrix, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, its `count` nearest among `others`, nearest first; and squared distances."""
    found, distances = [], []
    for block in _blocks(rows, others):
        near, closeness = greatest(-block, count)
        found.append(near)
        distances.append(-closeness)
    return np.vstack(found), np.vstack(distances)


def nearest_directions(points: np.ndarray, references: np.ndarray, count: int) -> np.ndarray:
    """For each unit point, the positions of its `count` nearest unit references, nearest first."""
    return np.vstack([nearest_by(cosines, count) for cosines in cosine_blocks(points, references)])


def cosine_blocks(points: np.ndarray, references: np.ndarray) -> Iterator[np.ndarray]:
    """Points × references, in blocks of rows."""
    for start in range(0, len(points), _BLOCK_ROWS):
        yield points[start : start + _BLOCK_ROWS] @ references.T


def nearest_by(cosines: np.ndarray, count: int) -> np.ndarray:
    best, values = greatest(cosines, min(count + 1, cosines.shape[1]))
    # A reference is not its own neighbour, or it would differ from a new node like it.
    itself = values[:, :1] > SAME
    return np.where(itself, best[:, -count:], best[:, :count])


def greatest(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `count` greatest values, greatest first, and those values.

    They lie in the `count` bundles of columns with the greatest maxima, which are quick to find.
    """
    rows, width = values.shape
    columns, bundles = np.broadcast_to(np.arange(width), values.shape), width // _BUNDLE
    if bundles > 2 * count:
        whole = bundles * _BUNDLE
        maxima = values[:, :whole].reshape(rows, _BUNDLE, bundles).max(axis=1)
        chosen = np.argpartition(maxima, -count, axis=1)[:, None, -count:]
        inside = chosen + np.arange(0, whole, bundles)[:, None]
        columns = np.c_[inside.reshape(rows, -1), columns[:, whole:]]
        values = values.take(columns + width * np.arange(rows)[:, None])
    best = np.argpartition(values, -count, axis=1)[:, -count:]
    order = (-np.take_along_axis(values, best, axis=1)).argsort(axis=1)
    best = np.take_along_axis(best, order, axis=1)
    return np.take_along_axis(columns, best, axis=1), np.take_along_axis(values, best, axis=1)


def _blocks(rows: Matrix, others: Matrix) -> Iterator[np.ndarray]:
    lengths = (others * others).sum(axis=1)
    for block, products in _with_products(rows, others):
        yield ((block * block).sum(axis=1)[:, None] + lengths - 2 * products).clip(0)


def _with_products(rows: Matrix, others: Matrix) -> Iterator[tuple[Matrix, np.ndarray]]:
    """Blocks of the rows, each with its inner products with the others."""
    if not isinstance(others, np.ndarray) and others.shape[1] <= _NARROW:
        for start in range(0, rows.shape[0], _DENSE_ROWS):
            block = rows[start : start + _DENSE_ROWS]
            yield block, np.ascontiguousarray((others @ dense(block).T).T)
        return
    columns = others.T if isinstance(others, np.ndarray) else others.T.tocsr()
    for start in range(0, rows.shape[0], _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        yield block, dense(block @ columns)
