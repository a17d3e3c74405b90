"""Where each node lies in a dataset's graph. No label is read."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.edges import undirected
from srnc_exp.shifts.base import transductive
from srnc_exp.task import Dataset

_DAMPING, _STEPS = 0.85, 100


def links_of(dataset: Dataset) -> sp.csr_array:
    """Its edges without direction or weight. If it has none, those of its kNN graph."""
    edges = nearest_neighbour_edges(dataset) if dataset.adjacency is None else dataset.adjacency
    first, second = edges.nonzero()
    return undirected(first, second, len(dataset))


def nearest_neighbour_edges(dataset: Dataset, k: int = 10, scaling: str = "auto") -> sp.csr_array:
    from srnc_exp.features.raw import RawFeatures
    from srnc_exp.graphs.knn import KnnGraph

    task = transductive("none", dataset, dataset.split).task
    return KnnGraph(k)(RawFeatures(scaling)(task)).source.edges


def degree(links: sp.csr_array) -> np.ndarray:
    return np.diff(links.indptr)


def popularity(links: sp.csr_array) -> np.ndarray:
    """PageRank."""
    return _walk(links, np.full(links.shape[0], 1 / links.shape[0]))


def locality(links: sp.csr_array) -> np.ndarray:
    """PageRank that restarts at the most popular node."""
    return _walk(links, np.arange(links.shape[0]) == popularity(links).argmax())


def density(links: sp.csr_array) -> np.ndarray:
    """The clustering coefficient: the share of a node's pairs of neighbours that are linked."""
    degrees = degree(links).astype(np.int64)
    order = np.argsort(degrees, kind="stable")
    # Edges lead from low degree to high, so that no product lists all pairs of a hub's neighbours.
    upward = sp.triu(links[order][:, order], format="csr")
    by_ends, by_middle = (upward @ upward) * upward, (upward.T @ upward) * upward
    triangles = np.empty(len(order))
    triangles[order] = by_ends.sum(axis=1) + by_ends.sum(axis=0) + by_middle.sum(axis=1)
    return 2 * triangles / np.maximum(degrees * (degrees - 1), 1)


def _walk(links: sp.csr_array, restart: np.ndarray) -> np.ndarray:
    """It starts where it restarts, so that the nodes it cannot reach tie at zero."""
    degrees, visits = degree(links), restart.astype(float)
    for _ in range(_STEPS):
        moved = links @ (visits / np.maximum(degrees, 1)) + visits[degrees == 0].sum() * restart
        visits = _DAMPING * moved + (1 - _DAMPING) * restart
    return visits


PROPERTIES: dict[str, Callable[[sp.csr_array], np.ndarray]] = {
    measure.__name__: measure for measure in (popularity, locality, density, degree)
}
