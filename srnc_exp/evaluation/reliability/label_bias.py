"""How a run's labelled nodes differ from the nodes that it is to classify."""

import numpy as np

from srnc_exp.evaluation.reliability.differences import Nodes, differences
from srnc_exp.shifts.base import Scenario
from srnc_exp.task import Graph, Labelled, NodePredictions, Task


def label_bias(
    scenario: Scenario, task: Task, nodes: NodePredictions
) -> dict[str, dict[str, float]]:
    """How the `train` and `val` nodes each differ from the rest. `task` is the last period's."""
    case = scenario.cases[-1]
    given = dict(zip(_graphs(task), _graphs(case.task), strict=True))

    def among(graph: Graph, positions: np.ndarray) -> Nodes:
        classes = nodes.predictions[graph.rows[positions]]
        return Nodes(graph, given[graph].adjacency, positions, classes)

    def placed(labelled: Labelled, graph: Graph) -> Nodes:
        """In the target if it holds them, since a node has fewer neighbours in an earlier graph."""
        rows = graph.rows[labelled.nodes]
        if np.isin(rows, task.target.rows).all():
            return among(task.target, task.target.rows.searchsorted(rows))
        return among(graph, labelled.nodes)

    # Test rows that we drew from a user's labels share their bias.
    unlabelled = np.setdiff1d(task.queries, case.answers.nodes)
    is_drawn = scenario.dataset.drawn_split and len(unlabelled)
    others = among(task.target, unlabelled if is_drawn else task.queries)
    sets = {"train": placed(task.train, task.source), "val": placed(task.val, task.validation)}
    return {name: differences(ours, others, task.open_set) for name, ours in sets.items()}


def _graphs(task: Task) -> tuple[Graph, Graph, Graph]:
    return task.source, task.validation, task.target
