"""Checks on what SRNC assumes. None reads a label of the target."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.task import UNLABELLED, Task

_FEWEST_EDGES = 20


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
