"""How far a graph's edges agree with the true classes (Tables 2 and 4 of the GLAM paper).

Self-loops, and edges with an end of unknown class, are left out throughout.
"""

from collections.abc import Sequence

import numpy as np
import scipy.sparse as sp

from srnc_exp.task import UNLABELLED


def edge_diagnostics(
    edges: sp.csr_array, heads: Sequence[sp.csr_array], labels: np.ndarray
) -> dict[str, float]:
    """Those that are defined, for the input `edges` and the weights that a model's `heads` use."""
    good, bad = _received(edges.sign(), labels)
    found = {"homophily": _ratio(good.sum(), (good + bad).sum())}
    weights = [_received(head, labels) for head in heads]
    found["weighted_homophily"] = np.mean([_ratio(g.sum(), (g + b).sum()) for g, b in weights])
    # Equation 12: of the nodes with a neighbour of another class, those where such ones prevail.
    found["bad_neighbour_ratio"] = np.mean(
        [_ratio((b > g).sum(), (b > 0).sum()) for g, b in weights]
    )
    return {name: float(value) for name, value in found.items() if not np.isnan(value)}


def _received(weights: sp.csr_array, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per node, the weight that comes from its own class and from the others."""
    cells = weights.tocoo()
    own, other = labels[cells.row], labels[cells.col]
    counted = cells.data * ((cells.row != cells.col) & (own != UNLABELLED) & (other != UNLABELLED))
    return (
        np.bincount(cells.row, counted * (own == other), len(labels)),
        np.bincount(cells.row, counted * (own != other), len(labels)),
    )


def _ratio(part: float, whole: float) -> np.floating:
    return np.float64(part / whole if whole else np.nan)
