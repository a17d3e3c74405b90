"""The one definition of a row's identity, by which `accept`, `previous` and `predict` know it.

Two rows are the same row if they have the same id, text and numbers, once their tables are read
alike. Without ids, the place in the table counts only where edges refer to it.
"""

import hashlib
from collections.abc import Iterable

import numpy as np
import scipy.sparse as sp

from srnc_exp.task import Dataset, Graph, Matrix

_BLOCK_ROWS, _PAIRS = 10_000, 2000


def is_known_by_id(dataset: Dataset) -> bool:
    return dataset.ids is not None or dataset.adjacency is not None


def row_keys(rows: Dataset | Graph, ids: np.ndarray | None) -> np.ndarray:
    """A hash for each row, which depends on no other row."""
    blocks = range(0, len(rows), _BLOCK_ROWS)
    keys = np.concatenate([_of_numbers(rows.features[b : b + _BLOCK_ROWS]) for b in blocks])
    for column in (ids, rows.text):
        if column is not None:
            keys = _mixed(keys) + text_hashes(map(str, column))
    return keys


def positions_among(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Where each of the `new` keys stands among the `old`, or -1.

    Of several copies, the one in the row's own place is taken, and otherwise the first.
    """
    order = np.argsort(old, kind="stable")
    found = order[np.searchsorted(old[order], new).clip(max=len(old) - 1)]
    unmoved = np.flatnonzero(old[: len(new)] == new[: len(old)])
    found[unmoved] = unmoved
    return np.where(old[found] == new, found, -1)


def copies_differ(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Whether each row has a copy with another value."""
    _, first, copy_of = np.unique(keys, return_index=True, return_inverse=True)
    return np.isin(copy_of, copy_of[values != values[first][copy_of]])


def first_copies(features: Matrix, text: np.ndarray | None = None) -> np.ndarray:
    """For each row, the first row that it is a copy of. Empty rows are copies of nothing."""
    rows = np.arange(features.shape[0])
    if len(rows) < 2 or (text is None and _coincide_by_chance(features)):
        return rows
    keys = row_keys(Graph(features, None, rows, text), None)
    _, first, copy_of = np.unique(keys, return_index=True, return_inverse=True)
    if len(first) ** 2 <= len(rows):  # so few kinds of row are categories, which new rows repeat
        return rows
    is_empty = (features != 0).sum(axis=1) == 0
    return np.where(is_empty if text is None else is_empty & (text == ""), rows, first[copy_of])


def _coincide_by_chance(features: Matrix) -> bool:
    """With few columns of few values, equal rows are separate cases, as new rows will be."""
    count, generator = features.shape[0], np.random.default_rng(0)
    first = generator.integers(count, size=_PAIRS)
    second = (first + generator.integers(1, count, _PAIRS)) % count
    differing = (features[first] != features[second]).sum(axis=0) / _PAIRS
    return bool(count * np.prod(1 - differing) >= 0.1)


def text_hashes(texts: Iterable[str], salt: bytes = b"") -> np.ndarray:
    digests = (hashlib.blake2b(t.encode(), digest_size=8, salt=salt).digest() for t in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def _of_numbers(features: Matrix) -> np.ndarray:
    """Sums of integers are exact, so dense and sparse rows get the same hash."""
    cells = sp.csr_array(features, dtype=np.float32)
    placed = cells.indices.astype(np.uint64) << np.uint64(32) | cells.data.view(np.uint32)
    sums = np.r_[np.uint64(0), np.cumsum(_mixed(placed) * (cells.data != 0))]
    return np.diff(sums[cells.indptr])


def _mixed(values: np.ndarray) -> np.ndarray:
    """The last step of SplitMix64, after which near values are no longer near."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values = (values ^ values >> np.uint64(shift)) * np.uint64(factor)
    return values ^ values >> np.uint64(31)
