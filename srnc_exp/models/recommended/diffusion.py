"""Averaging an embedding over the most similar of a sample of nodes."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.models.recommended.sample import sample_size
from srnc_exp.numerics.diffusion import normalised, page_rank
from srnc_exp.numerics.neighbours import nearest_directions
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.fitted import Fitted

_MOST_NEIGHBOURS = 30  # landmarks that a node reads; a bound on cost


def rank_weights(count: int) -> np.ndarray:
    """They sum to 1, and the r-th nearest neighbour's is in proportion to 1 / √r."""
    weights = 1 / np.sqrt(np.arange(1, count + 1, dtype=np.float32))
    return weights / weights.sum()


class Landmarks(Fitted):
    """Diffusion over a k-nearest-neighbour graph of a sample of the nodes.

    Any node, old or new, then takes the diffused embedding of its nearest landmarks. So the cost
    is linear in the nodes, and a node's result does not depend on which others are scored with it.
    """

    def fit(self, embedded: np.ndarray, rng: np.random.Generator, num_classes: int = 1) -> None:
        chosen = embedded[rng.permutation(len(embedded))[: sample_size(num_classes)]]
        chosen = chosen.astype(np.float32)
        # A neighbourhood must fit well inside a class.
        self.most_neighbours_ = int(np.clip(len(chosen) / num_classes / 5, 5, _MOST_NEIGHBOURS))
        self.directions_ = unit_rows(chosen)
        links = self.links(chosen)
        step = normalised(links + links.T, self_loops=0.1)
        self.near_ = page_rank(step, chosen, teleport=0.25, steps=5)
        self.far_ = page_rank(step, chosen, teleport=0.03, steps=12)

    def links(self, embedded: np.ndarray) -> sp.csr_array:
        """Nodes × landmarks. A row holds the `rank_weights` of its nearest landmarks."""
        count = min(self.most_neighbours_, max(1, int(len(self.directions_) ** 0.5 / 1.5)))
        values = np.tile(rank_weights(count), len(embedded))
        columns = nearest_directions(unit_rows(embedded), self.directions_, count).ravel()
        starts = np.arange(len(embedded) + 1) * count
        return sp.csr_array((values, columns, starts), (len(embedded), len(self.directions_)))
