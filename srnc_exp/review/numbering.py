"""Cluster numbers that stay the same from one run to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from srnc_exp.task import NodePredictions

_LEAST_OVERLAP = 0.2  # the shared rows, over the mean size of the two clusters

Clustering = tuple[np.ndarray, np.ndarray]  # each row's cluster, and whether it is flagged


def continued_numbers(old: Clustering, new: Clustering, count: int, unused: int) -> list[int]:
    """A number for each of `count` new clusters, then the first number that is still unused.

    Both clusterings are of the same rows. A group takes the number of the old group that it
    overlaps most; the other clusters then do likewise. No number is ever given out again.
    """
    numbers: dict[int, int] = {}
    among_flagged = [np.where(flagged, clusters, -1) for clusters, flagged in (old, new)]
    among_known = [np.where(new[1], -1, clusters) for clusters in (old[0], new[0])]
    for before, after in (among_flagged, among_known):
        for number, cluster in _overlapping(before, after):
            if number not in numbers.values():
                numbers.setdefault(cluster, number)
    fresh = iter(range(unused, unused + count + 1))
    return [numbers[cluster] if cluster in numbers else next(fresh) for cluster in range(count + 1)]


def renumbered(nodes: NodePredictions, numbers: Sequence[int] | None) -> NodePredictions:
    """`nodes` with the model's own cluster numbers replaced by those of `continued_numbers`."""
    if not numbers or nodes.clusters is None:
        return nodes
    details = nodes.cluster_details or {}
    spare = max([nodes.clusters.max(), *details]) + 1  # for clusters that were empty in training
    table = np.r_[numbers, numbers[-1] + 1 + np.arange(spare), -1]
    details = {int(table[cluster]): entry for cluster, entry in details.items()}
    return replace(nodes, clusters=table[nodes.clusters], cluster_details=details)


def _overlapping(before: np.ndarray, after: np.ndarray) -> Iterator[tuple[int, int]]:
    """Pairs of clusters, those that share the most rows first."""
    both = (before >= 0) & (after >= 0)
    pairs, shared = np.unique(np.c_[before, after][both], axis=0, return_counts=True)
    sizes = np.bincount(before + 1)[pairs[:, 0] + 1] + np.bincount(after + 1)[pairs[:, 1] + 1]
    for pair in np.argsort(-shared, kind="stable"):
        if 2 * shared[pair] >= _LEAST_OVERLAP * sizes[pair]:
            yield int(pairs[pair, 0]), int(pairs[pair, 1])
