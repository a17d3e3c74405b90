"""Averaging an embedding along a graph's edges, or over the most similar of a sample of nodes."""

import numpy as np
import scipy.sparse as sp
import torch

from srnc_exp.nn.scaling import reciprocal, unit_rows
from srnc_exp.store.fitted import Fitted

_LANDMARKS = 5000
_MOST_NEIGHBOURS = 30
_BLOCK_ROWS = 1024


def normalised(adjacency: sp.csr_array, self_loops: float = 1.0) -> sp.csr_array:
    """D^-1/2 (A + self_loops I) D^-1/2."""
    looped = adjacency + self_loops * sp.eye_array(adjacency.shape[0], format="csr")
    scale = sp.diags_array(reciprocal(np.sqrt(looped.sum(axis=1))))
    return sp.csr_array(scale @ looped @ scale, dtype=np.float32)


def page_rank(step: sp.csr_array, start: np.ndarray, teleport: float, steps: int) -> np.ndarray:
    """Personalised PageRank of each column, by power iteration."""
    onward, restart, current = step * np.float32(1 - teleport), start * teleport, start
    for _ in range(steps):
        current = onward @ current
        current += restart
    return current


class Landmarks(Fitted):
    """Diffusion over a k-nearest-neighbour graph of at most 5,000 nodes.

    Any node, old or new, then takes the diffused embedding of its nearest landmarks. So the cost
    is linear in the nodes, and a node's result does not depend on which others are scored with it.
    """

    def fit(self, embedded: np.ndarray, rng: np.random.Generator) -> None:
        chosen = embedded[rng.permutation(len(embedded))[:_LANDMARKS]]
        self.directions_ = unit_rows(chosen)
        links = self.links(chosen)
        step = normalised(links + links.T, self_loops=0.1)
        self.near_ = page_rank(step, chosen, teleport=0.25, steps=5)
        self.far_ = page_rank(step, chosen, teleport=0.03, steps=12)

    def links(self, embedded: np.ndarray) -> sp.csr_array:
        """Nodes × landmarks. A row sums to 1, and its r-th nearest landmark weighs 1 / √r."""
        count = min(_MOST_NEIGHBOURS, max(1, int(len(self.directions_) ** 0.5 / 1.5)))
        nearest = np.empty((len(embedded), count), np.int32)
        for start in range(0, len(embedded), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            closeness = unit_rows(embedded[block]) @ self.directions_.T
            found = torch.from_numpy(closeness).topk(min(count + 1, closeness.shape[1]))
            # A landmark is not its own neighbour, or it would differ from a new node like it.
            itself = found.values[:, :1] > 1 - 1e-5
            nearest[block] = found.indices[:, -count:].where(itself, found.indices[:, :count])
        weights = 1 / np.sqrt(np.arange(1, count + 1, dtype=np.float32))
        values = np.tile(weights / weights.sum(), len(embedded))
        starts = np.arange(len(embedded) + 1) * count
        return sp.csr_array(
            (values, nearest.ravel(), starts), (len(embedded), len(self.directions_))
        )
