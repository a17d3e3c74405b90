"""Averaging an embedding along a graph's edges, or over the most similar of a sample of nodes."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from srnc_exp.models.recommended.sample import sample_size
from srnc_exp.nn.scaling import reciprocal, unit_rows
from srnc_exp.store.fitted import Fitted

SAME = 1 - 1e-5  # the cosine from which two nodes are one
_MOST_NEIGHBOURS = 30
_BLOCK_ROWS, _BUNDLE = 512, 12


def normalised(adjacency: sp.csr_array, self_loops: float = 1.0) -> sp.csr_array:
    """D^-1/2 (A + self_loops I) D^-1/2."""
    loops = self_loops * sp.eye_array(adjacency.shape[0], format="csr", dtype=np.float32)
    looped = sp.csr_array(adjacency + loops, dtype=np.float32)
    scale = reciprocal(np.sqrt(looped.sum(axis=1)))
    looped.data *= scale.repeat(np.diff(looped.indptr))
    looped.data *= scale[looped.indices]
    return looped


def page_rank(step: sp.csr_array, start: np.ndarray, teleport: float, steps: int) -> np.ndarray:
    """Personalised PageRank of each column, by power iteration."""
    restart, current = start * teleport, start
    for _ in range(steps):
        current = step @ current
        current *= 1 - teleport
        current += restart
    return current


def nearest(points: np.ndarray, references: np.ndarray, count: int) -> np.ndarray:
    """For each unit point, the positions of its `count` nearest unit references, nearest first."""
    return np.vstack([nearest_by(cosines, count) for cosines in cosine_blocks(points, references)])


def cosine_blocks(points: np.ndarray, references: np.ndarray) -> Iterator[np.ndarray]:
    """Points × references, in blocks of rows."""
    for start in range(0, len(points), _BLOCK_ROWS):
        yield points[start : start + _BLOCK_ROWS] @ references.T


def nearest_by(cosines: np.ndarray, count: int) -> np.ndarray:
    best, values = _greatest(cosines, min(count + 1, cosines.shape[1]))
    best = np.take_along_axis(best, (-values).argsort(axis=1), axis=1)
    # A reference is not its own neighbour, or it would differ from a new node like it.
    itself = values.max(axis=1, keepdims=True) > SAME
    return np.where(itself, best[:, -count:], best[:, :count])


def _greatest(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `count` greatest values, and those values.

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
    return np.take_along_axis(columns, best, axis=1), np.take_along_axis(values, best, axis=1)


def rank_weights(count: int) -> np.ndarray:
    """They sum to 1, and the r-th nearest neighbour's is in proportion to 1 / √r."""
    weights = 1 / np.sqrt(np.arange(1, count + 1, dtype=np.float32))
    return weights / weights.sum()


class Landmarks(Fitted):
    """Diffusion over a k-nearest-neighbour graph of a sample of the nodes.

    Any node, old or new, then takes the diffused embedding of its nearest landmarks. So the cost
    is linear in the nodes, and a node's result does not depend on which others are scored with it.
    """

    most_neighbours_ = _MOST_NEIGHBOURS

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
        columns = nearest(unit_rows(embedded), self.directions_, count).ravel()
        starts = np.arange(len(embedded) + 1) * count
        return sp.csr_array((values, columns, starts), (len(embedded), len(self.directions_)))
