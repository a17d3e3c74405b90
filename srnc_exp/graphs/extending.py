"""The neighbours of a few more rows, from those that were found before. It needs no torch."""

from typing import Any

import numpy as np

from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.store.storage import digest
from srnc_exp.task import Matrix

NONE = -1  # in place of a neighbour
_MOST_PAIRS = 10_000_000  # of an added row and any row; past this, a full search is as quick


def memory_of(features: Matrix, neighbours: np.ndarray, cosine: bool) -> dict[str, Any]:
    """What `extended` needs: the neighbours, how close each is, and whose they are."""
    points, offsets = _points(features, cosine)
    products = np.column_stack([(points * points[rank]).sum(axis=1) for rank in neighbours.T])
    closeness = np.where(neighbours == NONE, -np.inf, products - offsets[neighbours])
    rows = digest(features[: len(neighbours)])
    return {"rows": rows, "neighbours": neighbours, "closeness": closeness.astype(np.float32)}


def extended(memory: dict[str, Any], features: Matrix, cosine: bool) -> np.ndarray | None:
    """All rows' neighbours; None unless `features` are the remembered rows and a few after them."""
    (before, k), count = memory["neighbours"].shape, features.shape[0]
    if not 0 <= (count - before) * count <= _MOST_PAIRS:
        return None
    if digest(features[:before]) != memory["rows"]:
        return None
    (points, offsets), added = _points(features, cosine), np.arange(before, count)
    products = dense(points @ points[added].T).astype(np.float32)
    products[added, added - before] = -np.inf
    if cosine:
        products[products <= 0] = -np.inf
    old = _closest(
        np.c_[memory["neighbours"], np.broadcast_to(added, (before, len(added)))],
        np.c_[memory["closeness"], products[:before] - offsets[added]],
        k,
    )
    new = _closest(np.broadcast_to(np.arange(count), products.T.shape), products.T - offsets, k)
    return np.vstack([old, new]).astype(np.int32)


def _points(features: Matrix, cosine: bool) -> tuple[Matrix, np.ndarray]:
    """Row j is as close to row i as their product, less the offset of j."""
    if cosine:
        return unit_rows(features), np.zeros(features.shape[0], np.float32)
    return features, (features * features).sum(axis=1) / 2


def _closest(candidates: np.ndarray, closeness: np.ndarray, k: int) -> np.ndarray:
    best = np.argsort(-closeness, axis=1, kind="stable")[:, :k]
    found = np.take_along_axis(candidates, best, axis=1)
    return np.where(np.take_along_axis(closeness, best, axis=1) > -np.inf, found, NONE)
