"""Anchored k-means: each labelled node stays in its class's cluster, and the rest are free."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.numerics.neighbours import squared_distances
from srnc_exp.task import Labelled

_MOST_STEPS = 100


def anchored_kmeans(
    points: np.ndarray, seeds: Labelled, num_clusters: int, restarts: int, rng: np.random.Generator
) -> np.ndarray:
    """The centres of the best try, class by class and then the free ones."""
    tries = (_one_try(points, seeds, num_clusters, rng) for _ in range(restarts))
    return min(tries, key=lambda found: found[1])[0]


def _one_try(
    points: np.ndarray, seeds: Labelled, num_clusters: int, generator: np.random.Generator
) -> tuple[np.ndarray, float]:
    """The centres, and the sum of squared distances."""
    centres = np.zeros((num_clusters, points.shape[1]), points.dtype)
    _move_to_means(centres, points[seeds.nodes], seeds.labels)
    for cluster in range(seeds.labels.max() + 1, num_clusters):  # k-means++ for the free ones
        gaps = squared_distances(points, centres[:cluster]).min(axis=1).astype(np.float64) + 1e-12
        centres[cluster] = points[generator.choice(len(points), p=gaps / gaps.sum())]
    before = None
    for _ in range(_MOST_STEPS):
        clusters = squared_distances(points, centres).argmin(axis=1)
        clusters[seeds.nodes] = seeds.labels
        if before is not None and np.array_equal(clusters, before):
            break
        _move_to_means(centres, points, before := clusters)
    return centres, float(np.square(points - centres[clusters]).sum())


def _move_to_means(centres: np.ndarray, points: np.ndarray, clusters: np.ndarray) -> None:
    """An empty cluster stays where it is."""
    sizes = np.bincount(clusters, minlength=len(centres)).astype(points.dtype)[:, None]
    np.divide(group_sums(points, clusters, len(centres)), sizes, out=centres, where=sizes > 0)


def group_sums(points: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    ones = np.ones(len(groups), np.float32)
    return sp.csc_array((ones, groups, np.arange(len(groups) + 1)), (count, len(groups))) @ points
