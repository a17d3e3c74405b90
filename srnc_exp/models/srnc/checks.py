"""Checks on what SRNC assumes. None reads a label of the target."""

from collections.abc import Callable

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.doubt import capped, familiar, label_bias, warn_of_bias
from srnc_exp.numerics.embedding import Embedding
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.task import UNLABELLED, Graph, Task

_FEWEST_EDGES = 20
_MOST_COMPARED, _COMPONENTS = 5000, 128
# Areas under the curve, from no doubt to full. New nodes that the classifier is sure of raise it.
_UNLIKE = (0.56, 0.66)
# Shares of the target that thin labels leave unchecked. Random labels stay near 0.01.
_FEW_UNCHECKED, _MANY_UNCHECKED = 0.03, 0.08


def warn_of_unlike_neighbours(task: Task) -> None:
    """Modularity finds classes only where most edges stay within one."""
    labels = np.full(len(task.validation), UNLABELLED)
    if task.validation is task.source:
        labels[task.train.nodes] = task.train.labels
    labels[task.val.nodes] = task.val.labels
    # Validation nodes are the fairer sample of senders: training has no node of a new class.
    senders = task.val.nodes if len(task.val) else np.flatnonzero(labels != UNLABELLED)
    receivers = np.flatnonzero((labels != UNLABELLED) & (labels != task.unknown))
    ends = task.validation.edges[receivers][:, senders].tocoo()
    alike = labels[receivers[ends.row]] == labels[senders[ends.col]]
    if len(alike) >= _FEWEST_EDGES and alike.mean() < 0.5:
        runtime.warn(
            "unlike_neighbours",
            f"Only {alike.mean():.0%} of the edges between labelled nodes stay within a class. "
            "SRNC takes densely linked nodes for a class, so its clusters may mislead it. "
            f"Compare with model={'ths' if task.open_set else 'gcn'} and model=recommended.",
        )


def doubt_about_flags(task: Task, pretrained: Callable[[Graph], np.ndarray]) -> float:
    """From 0 to 1: how little the validation nodes' false alarms say about the target's.

    A part of a known class that the labels avoid forms a cluster just as a new class does.
    """
    if not len(task.queries):
        return 0.0
    generator = runtime.generator("doubt")
    train, val, wanted = (
        generator.permutation(size)[:_MOST_COMPARED]
        for size in (len(task.train), len(task.val), len(task.queries))
    )
    labels = np.r_[task.train.labels[train], task.val.labels[val]]
    sides = [
        (task.source, task.train.nodes[train]),
        (task.validation, task.val.nodes[val]),
        (task.target, task.queries[wanted]),
    ]
    rows = [graph.features[nodes] for graph, nodes in sides]
    embedding = Embedding(_COMPONENTS)
    embedding.fit(rows[2], rows[0], task.train.labels[train], generator)
    points = unit_rows(np.vstack([embedding.transform(part) for part in rows]))
    beliefs = [pretrained(graph)[nodes, : task.num_known] for graph, nodes in sides]
    novelty = [-part.max(axis=1) for part in beliefs]
    is_labelled = np.arange(len(points)) < len(labels)
    bias = label_bias(
        [points],
        np.concatenate([(part != 0).sum(axis=1) for part in rows]),
        np.vstack(beliefs).argmax(axis=1),
        is_labelled,
        compared=np.concatenate(novelty) <= familiar(*novelty[1:]),
    )
    warn_of_bias(unlike := float(np.interp(bias, _UNLIKE, [0, 1])))
    thinness = _thinness(task, points[is_labelled], labels, points[~is_labelled])
    return max(unlike, thinness)


def _thinness(task: Task, labelled: np.ndarray, labels: np.ndarray, wanted: np.ndarray) -> float:
    """Of a class with n held-out nodes, 1 / (n + 1) looks newer than all of them.

    Under random labels the other classes make up for that. They do not if it has more than its
    share of the target, which the nearest class mean tells without favouring large classes.
    """
    members = labels == np.arange(task.num_known)[:, None]
    nearest = (wanted @ unit_rows(members @ labelled).T).argmax(axis=1)
    excess = np.bincount(nearest, minlength=task.num_known) / len(wanted) - members.mean(axis=1)
    unchecked = excess / (np.bincount(task.val.labels, minlength=task.num_known) + 1)
    if unchecked.sum() >= _MANY_UNCHECKED:
        runtime.warn(
            "few_labels",
            f"Some classes, most of all {task.class_names[unchecked.argmax()]}, have too few "
            f"labels to tell their rows from new ones. {capped(1)}. Label more of their rows.",
        )
    return float(np.interp(unchecked.sum(), [_FEW_UNCHECKED, _MANY_UNCHECKED], [0, 1]))
