"""The teacher: as much of the cluster network as the judge allows. The classifier is the rest."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.srnc.judge import Beliefs
from srnc_exp.nn.ops.propagation import per_graph
from srnc_exp.numerics.diffusion import affordable_steps, normalised, page_rank
from srnc_exp.store.row_keys import first_copies
from srnc_exp.task import Graph, Task

if TYPE_CHECKING:
    from srnc_exp.models.srnc.model import SRNC

_SHARES = (1, 0.75, 0.5, 0.25, 0)  # of the cluster network; the first wins a tie
_RESTART, _HOPS = 0.3, 10


def best_mix(model: SRNC, task: Task, to_classes: np.ndarray) -> Beliefs:
    @cache
    def clusters(graph: Graph) -> np.ndarray:
        return _sharpened(model.clusters_.probabilities(graph), model.temperature) @ to_classes

    @cache
    def classifier(graph: Graph) -> np.ndarray:
        """Averaged over neighbours, or it would have nothing to teach itself."""
        own = model.network_.probabilities(graph)
        hops = affordable_steps(task.target.edges, _HOPS)
        averaged = page_rank(normalised(graph.edges), own, _RESTART, hops)
        return _sharpened(averaged, model.temperature)

    def mix(share: float) -> Beliefs:
        if share == 1:
            return clusters
        return cache(lambda graph: share * clusters(graph) + (1 - share) * classifier(graph))

    if not model.mixes_teacher:
        return clusters
    # A little of a bad teacher moves only doubtful nodes, so it is trusted as it is when pure.
    judge = model.judge
    trust = judge.trust(clusters)
    share = max(_SHARES, key=lambda share: judge.score(mix(share), trust))
    runtime.log("teacher", model.episode_, model.episodes, cluster_share=share)
    best = mix(share)
    if not task.open_set:
        return best
    odds = np.r_[np.ones(task.num_known), np.exp(judge.log_odds(best))]
    return lambda graph: _knowing_copies(_sharpened(best(graph) * odds, 1), graph, task)


def _knowing_copies(beliefs: np.ndarray, graph: Graph, task: Task) -> np.ndarray:
    """Many copies of a labelled row make a cluster of their own, but never a new class."""
    if graph is task.source:
        first, labels = _first_copies(graph), np.full(len(graph), task.unknown)
        labels[first[task.train.nodes]] = task.train.labels
        labels = labels[first]
        copies = np.setdiff1d(np.flatnonzero(labels != task.unknown), task.train.nodes)
        beliefs[copies, labels[copies]] += beliefs[copies, task.unknown]
        beliefs[copies, task.unknown] = 0
    return beliefs


@per_graph
def _first_copies(graph: Graph) -> np.ndarray:
    return first_copies(graph.features)


def _sharpened(weights: np.ndarray, temperature: float) -> np.ndarray:
    powers = (weights / weights.max(axis=1, keepdims=True)) ** (1 / max(temperature, 1e-6))
    return (powers / powers.sum(axis=1, keepdims=True)).astype(np.float32, copy=False)
