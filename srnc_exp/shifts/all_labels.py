"""A split that we drew serves the scores. The model that the user keeps may learn from it all."""

from dataclasses import replace

import numpy as np

from srnc_exp.shifts.base import Scenario
from srnc_exp.task import Labelled, NodePredictions, Task


def with_all_labels(scenario: Scenario, task: Task) -> Task | None:
    """The task with every labelled row as a training row; None if some must stay withheld."""
    parts = [task.train, task.val, scenario.cases[-1].answers]
    nodes = np.concatenate([part.nodes for part in parts])
    labels = np.concatenate([part.labels for part in parts])
    kept = np.argsort(nodes)
    kept = kept[labels[kept] < task.num_known]
    is_experiment = task.source is not task.target or scenario.details.get("hidden_classes")
    if is_experiment or not scenario.dataset.drawn_split or len(kept) == len(task.train):
        return None
    train, no_rows = Labelled(nodes[kept], labels[kept]), Labelled(nodes[:0], labels[:0])
    queries = np.setdiff1d(task.queries, train.nodes)
    return replace(task, train=train, val=no_rows, queries=queries, environments=None)


def with_scored_rows(final: NodePredictions, scored: NodePredictions) -> NodePredictions:
    """Validation and test rows keep the predictions that were scored, but join no group by them."""
    held_out = np.isin(scored.split, ["val", "test"])

    def merged(name: str) -> np.ndarray:
        values = getattr(final, name).copy()
        values[held_out] = getattr(scored, name)[held_out]
        return values

    nodes = replace(final, predictions=merged("predictions"), probabilities=merged("probabilities"))
    if final.unknown_score is not None:
        nodes = replace(nodes, unknown_score=merged("unknown_score"))
    if final.clusters is not None:
        agreed = nodes.predictions == final.predictions
        nodes = replace(nodes, clusters=np.where(agreed, final.clusters, -1))
    return nodes
