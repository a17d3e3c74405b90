"""How far a graph's edges agree with the true classes (Tables 2 and 4 of the GLAM paper).

Self-loops, and edges with an end of unknown class, are left out throughout.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from srnc_exp.task import UNLABELLED

_ROWS_AT_ONCE = 50_000


def edge_diagnostics(
    edges: sp.csr_array, heads: Sequence[sp.csr_array], labels: np.ndarray
) -> dict[str, float]:
    """Those that are defined, for the input `edges` and the weights that a model's `heads` use."""
    good, bad = _received(edges, labels, weighted=False)
    found = {"homophily": _ratio(good.sum(), (good + bad).sum())}
    weights = [_received(head, labels) for head in heads]
    found["weighted_homophily"] = np.mean([_ratio(g.sum(), (g + b).sum()) for g, b in weights])
    # Equation 12: of the nodes with a neighbour of another class, those where such ones prevail.
    found["bad_neighbour_ratio"] = np.mean(
        [_ratio((b > g).sum(), (b > 0).sum()) for g, b in weights]
    )
    return {name: float(value) for name, value in found.items() if not np.isnan(value)}


def _received(weights: sp.csr_array, labels: np.ndarray, weighted: bool = True) -> np.ndarray:
    """Per node, the weight that comes from its own class and from the others: 2 × nodes."""
    received = np.zeros((2, len(labels)))
    for start in range(0, len(labels), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        cells = weights[rows].tocoo()
        own, other = labels[rows][cells.row], labels[cells.col]
        counted = (cells.row + start != cells.col) & (own != UNLABELLED) & (other != UNLABELLED)
        amounts = counted * (cells.data if weighted else np.sign(cells.data))
        for side, chosen in enumerate([own == other, own != other]):
            received[side, rows] = np.bincount(cells.row, amounts * chosen, cells.shape[0])
    return received


def _ratio(part: float, whole: float) -> np.floating:
    return np.float64(part / whole if whole else np.nan)
