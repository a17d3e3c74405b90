"""Nearest-neighbour search in memory that grows with the rows, not with their square.

With `cosine`, the rows must have unit length, and one with nothing in common is no neighbour.
"""

from collections.abc import Callable

import numpy as np
import torch

from srnc_exp import runtime
from srnc_exp.graphs.extending import NONE
from srnc_exp.nn.ops.descriptors import Descriptors, stored
from srnc_exp.nn.ops.sparse import operand, tensor
from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.store.row_keys import row_keys
from srnc_exp.task import Boosted, Graph, Matrix

_BLOCK_ROWS = 256
_PROBE_ROWS = 500
_RECALL = 0.97  # on the probe rows: enough above 0.95 to cover their sampling error
_SEARCH_COLUMNS = 128
_CANDIDATES_PER_NEIGHBOUR = 5
_STORED_COLUMNS = 512  # boosted features this narrow are searched faster multiplied out


def exact_neighbours(
    points: Matrix, k: int, cosine: bool, rows: np.ndarray | None = None
) -> np.ndarray:
    """The k nearest other rows to each of `rows` (by default all), nearest first."""
    rows = np.arange(points.shape[0]) if rows is None else rows
    products = _products_with(points)
    half_squares = tensor((points * points).sum(axis=1) / 2)

    def closeness(block: np.ndarray) -> torch.Tensor:
        inner = products(dense(points[block]))
        return inner if cosine else inner.sub_(half_squares)

    return _nearest(closeness, rows, k, cosine)


def boosted_neighbours(points: Boosted, k: int, exact: bool) -> np.ndarray:
    """Cosine neighbours by boosted features, which are multiplied out only where narrow."""
    num_rows, width = points.shape
    if width <= _STORED_COLUMNS:
        return (exact_neighbours if exact else approximate_neighbours)(stored(points), k, True)
    factors = Descriptors.of(points)
    if exact:
        return _nearest(
            lambda block: factors.products_with(points.left[block]).T.contiguous(),
            np.arange(num_rows),
            k,
            cosine=True,
        )
    # Boosting stretches the leading directions of XᵀX, so a basis of those keeps most of a row.
    sketch = np.random.default_rng(0).standard_normal((num_rows, _STORED_COLUMNS), np.float32)
    basis = torch.linalg.qr(factors.boost(factors.left.T @ tensor(sketch))).Q
    return approximate_neighbours(unit_rows(factors.times(basis).cpu().numpy()), k, True)


def spread_over_copies(found: np.ndarray, features: Matrix) -> np.ndarray:
    """Of many equal rows, a search always picks the same few. These would become hubs, which a
    network reads unlike the other copies. So each row takes its copies from another start.
    """
    rows, k = np.arange(len(found)), found.shape[1]
    keys = row_keys(Graph(features, None, rows), None)
    _, group, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    members, starts = np.argsort(group, kind="stable"), sizes.cumsum() - sizes
    receivers, ranks = np.nonzero((found != NONE) & (sizes[group[found]] > k + 1))
    own = group[found[receivers, ranks]]
    # A copy's start is its own place among the members, so it takes those that follow it.
    places = np.argsort(members)[receivers] - starts[own]
    found[receivers, ranks] = members[starts[own] + (places + 1 + ranks) % sizes[own]]
    return found


def _nearest(
    closeness_to: Callable[[np.ndarray], torch.Tensor], rows: np.ndarray, k: int, cosine: bool
) -> np.ndarray:
    found = np.empty((len(rows), k), np.int32)
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = rows[start : start + _BLOCK_ROWS]
        closeness = closeness_to(block)
        closeness[np.arange(len(block)), block] = -torch.inf
        best, nearest = closeness.topk(k)
        nearest = nearest.masked_fill(best <= 0, NONE) if cosine else nearest
        found[start : start + len(block)] = nearest.cpu()
        runtime.progress("neighbours", start + len(block), len(rows))
    return found


def approximate_neighbours(points: Matrix, k: int, cosine: bool) -> np.ndarray:
    """Search with a Faiss inverted index. Sparse rows are first reduced by SVD, then re-ranked."""
    if isinstance(points, np.ndarray):
        return _ranked(points, _inverted_search(points, k), k, cosine)
    from sklearn.decomposition import TruncatedSVD

    if points.shape[1] <= _SEARCH_COLUMNS:
        return approximate_neighbours(points.toarray(), k, cosine)
    reduced = TruncatedSVD(_SEARCH_COLUMNS, n_iter=3, random_state=0).fit_transform(points)
    count = min(_CANDIDATES_PER_NEIGHBOUR * k, points.shape[0] - 1)
    candidates = _inverted_search(unit_rows(reduced) if cosine else reduced, count, recall_at=k)
    return _ranked(points, candidates, k, cosine)


def _products_with(points: Matrix) -> Callable[[np.ndarray], torch.Tensor]:
    others = operand(points)
    if isinstance(others, torch.Tensor):
        return lambda block: tensor(block).float() @ others.T
    return lambda block: (others @ tensor(block).T).T.contiguous()


def _inverted_search(points: np.ndarray, count: int, recall_at: int | None = None) -> np.ndarray:
    """Each row's `count` + 1 nearest rows, from as few cells as give the recall on a sample."""
    import faiss

    faiss.omp_set_num_threads(runtime.current().threads)
    points = np.ascontiguousarray(points, np.float32)
    num_rows, width = points.shape
    num_cells = max(1, int(num_rows**0.5))
    index = faiss.IndexIVFFlat(faiss.IndexFlatL2(width), width, num_cells)
    index.cp.min_points_per_centroid, index.cp.max_points_per_centroid = 1, 64
    index.train(points)
    index.add(points)

    # Recall is judged by distance, so that any of several identical rows counts.
    depth = (recall_at or count) + 1
    probes = points[np.random.default_rng(0).permutation(num_rows)[:_PROBE_ROWS]]
    reach = faiss.knn(probes, points, depth)[0][:, -1:] * (1 + 1e-4) + 1e-6
    while (
        index.nprobe < num_cells
        and (index.search(probes, depth)[0] <= reach)[:, 1:].mean() < _RECALL
    ):
        index.nprobe = min(num_cells, int(index.nprobe * 1.3) + 1)

    # Rows of one cell scan the same cells, which then stay in the processor's cache.
    order = np.argsort(index.quantizer.assign(points, 1).ravel(), kind="stable")
    found = np.empty((num_rows, count + 1), np.int32)
    for start in range(0, num_rows, 16 * _BLOCK_ROWS):
        block = order[start : start + 16 * _BLOCK_ROWS]
        found[block] = index.search(points[block], count + 1)[1]
        runtime.progress("neighbours", start + len(block), num_rows)
    return found


def _ranked(points: Matrix, candidates: np.ndarray, k: int, cosine: bool) -> np.ndarray:
    """The k best of each row's candidates, itself excluded."""
    closeness = np.stack([(points * points[column]).sum(axis=1) for column in candidates.T], axis=1)
    if not cosine:
        closeness -= ((points * points).sum(axis=1) / 2)[candidates]
    unusable = (candidates == NONE) | (candidates == np.arange(len(candidates))[:, None])
    closeness[unusable | (cosine & (closeness <= 0))] = -np.inf
    best = np.argsort(-closeness, axis=1, kind="stable")[:, :k]
    usable = np.isfinite(np.take_along_axis(closeness, best, axis=1))
    return np.where(usable, np.take_along_axis(candidates, best, axis=1), NONE)
