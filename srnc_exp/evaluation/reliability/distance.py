"""Test accuracy by how many edges lie between a node and the nearest training node."""

from typing import Any

import numpy as np

from srnc_exp.shifts.base import Case
from srnc_exp.task import NodePredictions, Task

_FARTHEST = 4  # and any that are farther, or that no path reaches


def accuracy_by_distance(case: Case, task: Task, nodes: NodePredictions) -> list[dict[str, Any]]:
    """On the graph that the model saw. Empty if all test nodes are equally far."""
    graph, tested = task.target, case.answers.nodes
    reached = np.isin(graph.rows, task.source.rows[task.train.nodes])
    hops = np.ones(len(graph), int)
    for _ in range(_FARTHEST - 1):
        reached |= graph.edges @ reached.astype(np.float32) > 0
        hops += ~reached
    is_right = (nodes.predictions == nodes.labels)[graph.rows[tested]]
    found = [
        {"hops": int(n), "nodes": int(own.sum()), "accuracy": round(float(is_right[own].mean()), 4)}
        for n in np.unique(hops[tested])
        for own in [hops[tested] == n]
    ]
    return found if len(found) > 1 else []
