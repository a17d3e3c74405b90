"""A split that we drew serves the scores. The model that the user keeps may learn from it all."""

from dataclasses import replace

import numpy as np

from srnc_exp.shifts.base import Scenario
from srnc_exp.task import Labelled, NodePredictions, Task


def with_all_labels(scenario: Scenario, task: Task) -> Task | None:
    """The task with its test rows among the training rows; None if they must stay withheld."""
    answers = scenario.cases[-1].answers
    known = answers.labels < task.num_known
    is_experiment = task.source is not task.target or scenario.details.get("hidden_classes")
    if is_experiment or not scenario.dataset.drawn_split or not known.any():
        return None
    nodes = np.r_[task.train.nodes, answers.nodes[known]]
    labels = np.r_[task.train.labels, answers.labels[known]]
    order = np.argsort(nodes)
    train = Labelled(nodes[order], labels[order])
    return replace(task, train=train, queries=np.setdiff1d(task.queries, nodes))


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
