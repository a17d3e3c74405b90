"""Features for a graph that has none: each node's place among the leading eigenvectors."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.numerics.scaling import reciprocal, scale_rows, unit_rows
from srnc_exp.task import Graph

_MOST_COLUMNS, _NODES_PER_COLUMN = 128, 8
_ROUNDS = 12  # of subspace iteration
_SHARPNESS = 4  # the power of its eigenvalue by which a column is weighed
_HOPS = 3  # from the fitted nodes, within which a new node gets a place


def places(graph: Graph) -> np.ndarray:
    """Unit rows. Eigenvalues count by their size, so edges between unlike classes serve too."""
    edges = _both_ways(graph)
    degrees = edges.sum(axis=1)
    # Without the mean degree, small components would take all columns (Qin and Rohe, 2013).
    scale = sp.diags_array(reciprocal(np.sqrt(degrees + degrees.mean())))
    operator = sp.csr_array(scale @ edges @ scale)
    width = int(np.clip(len(graph) // _NODES_PER_COLUMN, 2, _MOST_COLUMNS))
    basis = np.random.default_rng(0).standard_normal((len(graph), width), np.float32)
    for _ in range(_ROUNDS):
        basis = np.linalg.qr(operator @ (operator @ basis))[0]
    values, turn = np.linalg.eigh(basis.T @ (operator @ basis))
    return unit_rows(basis @ turn * np.abs(values) ** _SHARPNESS) * (degrees > 0)[:, None]


def placed(graph: Graph, rows: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The `known` places of those `rows`. Any other node lies among its neighbours."""
    at = rows.searchsorted(graph.rows).clip(max=len(rows) - 1)
    is_new = rows[at] != graph.rows
    features = scale_rows(known[at], ~is_new)
    if is_new.any():
        edges = _both_ways(graph)[np.flatnonzero(is_new)]
        for _ in range(_HOPS):
            features[is_new] = unit_rows(edges @ features)
    return features


def _both_ways(graph: Graph) -> sp.csr_array:
    return sp.csr_array(graph.edges.maximum(graph.edges.T))
