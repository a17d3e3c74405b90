"""Collects each test period's predictions and scores into one result."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import TrainingDiverged, require
from srnc_exp.evaluation.discovery import partition_scores
from srnc_exp.evaluation.edges import edge_diagnostics
from srnc_exp.evaluation.metric import Metric, Scored
from srnc_exp.evaluation.metrics import (
    calibration_error,
    classification_metrics,
    confusion_matrix,
    ogb_metrics,
    open_set_metrics,
    proper_scores,
)
from srnc_exp.models.answers import final_answer
from srnc_exp.nn.ops.propagation import gcn_operator
from srnc_exp.shifts.base import Case, Scenario
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Labelled, NodePredictions, Prediction, Task


class Scoreboard(Fitted):
    """`Fitted`, so that its state can be the checkpoint between test periods."""

    def __init__(self, scenario: Scenario, own_metrics: Mapping[str, Metric] | None = None) -> None:
        self.scenario, self.own_metrics = scenario, own_metrics or {}
        for name, metric in self.own_metrics.items():
            require(
                isinstance(metric, Metric),
                f"The `_target_` of the metric {name} must be a srnc_exp.evaluation.metric.Metric.",
            )
        self.cluster_details: dict[int, dict[str, Any]] | None = None
        num_nodes, num_classes = len(scenario.dataset), len(scenario.dataset.class_names)
        self.num_scored_ = 0
        self.scores_: dict[str, list[dict[str, float]]] = {}
        self.confusion_: dict[str, np.ndarray] = {}
        self.predictions_ = np.full(num_nodes, -1)
        self.probabilities_ = np.zeros((num_nodes, num_classes), np.float32)
        self.clusters_: np.ndarray | None = None
        open_set = scenario.cases[0].task.open_set
        self.unknown_score_ = np.full(num_nodes, np.nan) if open_set else None

    def score(self, case: Case, task: Task, predictions: dict[Graph, Prediction]) -> None:
        predictions = {
            graph: final_answer(prediction, graph.blank, task.num_known, task.open_set)
            for graph, prediction in predictions.items()
        }
        for prediction in predictions.values():
            if not np.isfinite(prediction.probabilities).all():
                raise TrainingDiverged("The model's probabilities are not all finite numbers.")
        self._score_set("val", task, task.val, predictions[task.validation])
        self._score_set(case.name, task, case.answers, predictions[task.target])
        if self.scenario.true_classes is not None and len(case.answers):
            classes = self.scenario.true_classes[task.target.rows]
            self.scores_[case.name][-1] |= partition_scores(
                classes, predictions[task.target], task.unknown, case.answers
            )
        if task.shift == "none":
            self._note_edges(task.target, predictions[task.target])
        # Each node is reported as it was predicted in the earliest graph that holds it.
        unreported = np.flatnonzero(self.predictions_[task.target.rows] < 0)
        self._report(task.target, unreported, predictions[task.target])
        for graph in reversed(task.training_graphs()):
            self._report(graph, np.arange(len(graph)), predictions[graph])
        if task.target is not task.source:  # a shift may test the source's nodes in a changed graph
            self._report(task.target, task.queries, predictions[task.target])
        self.cluster_details = predictions[task.target].cluster_details
        self.num_scored_ += 1

    def metrics(self) -> dict[str, dict[str, float]]:
        """Validation is scored once per test period, and averaged."""
        return {
            name: {m: float(np.mean([s[m] for s in scores if m in s])) for m in scores[0]}
            for name, scores in self.scores_.items()
        }

    def nodes(self) -> NodePredictions:
        dataset = self.scenario.dataset
        split = np.full(len(dataset), "", object)
        for name, rows in self._sets().items():
            split[rows] = name
        return NodePredictions(
            dataset.node_ids(),
            split,
            dataset.labels,
            self.predictions_,
            self.probabilities_,
            dataset.class_names,
            self.clusters_,
            self.unknown_score_,
            self.cluster_details,
        )

    def details(self) -> dict[str, Any]:
        return {
            "class_names": list(self.scenario.dataset.class_names),
            "sizes": {name: len(rows) for name, rows in self._sets().items()},
            "confusion": {name: counts.tolist() for name, counts in self.confusion_.items()},
            "caveat": self.scenario.dataset.caveat,
            **self.scenario.details,
        }

    def _sets(self) -> dict[str, np.ndarray]:
        cases = self.scenario.cases
        task = cases[0].task
        return {
            "train": task.source.rows[task.train.nodes],
            "val": task.validation.rows[task.val.nodes],
            **{case.name: case.task.target.rows[case.answers.nodes] for case in cases},
        }

    def _score_set(self, name: str, task: Task, truth: Labelled, prediction: Prediction) -> None:
        if not len(truth):
            return
        predicted = prediction.labels[truth.nodes]
        num_classes = len(self.scenario.dataset.class_names)
        self.confusion_[name] = confusion_matrix(truth.labels, predicted, num_classes)
        scores = classification_metrics(self.confusion_[name])
        confidence = prediction.probabilities[truth.nodes, predicted]
        scores["ece"] = calibration_error(confidence, predicted == truth.labels)
        known = prediction.probabilities[truth.nodes]
        padded = np.pad(known, [(0, 0), (0, num_classes - known.shape[1])])
        scores |= proper_scores(padded, truth.labels)
        novelty = None
        if prediction.unknown_score is not None:
            novelty = prediction.unknown_score[truth.nodes]
            scores |= open_set_metrics(
                truth.labels == task.unknown, predicted == task.unknown, novelty
            )
        if ogb_name := self.scenario.dataset.ogb_name:
            scores |= ogb_metrics(ogb_name, truth.labels, predicted)
        if self.own_metrics:
            names = self.scenario.dataset.class_names
            scores |= self._own_scores(Scored(truth.labels, predicted, padded, names, novelty))
        self.scores_.setdefault(name, []).append(scores)

    def _own_scores(self, scored: Scored) -> dict[str, float]:
        scores = {name: metric.score(scored) for name, metric in self.own_metrics.items()}
        return {name: float(x) for name, x in scores.items() if x is not None and np.isfinite(x)}

    def _note_edges(self, graph: Graph, prediction: Prediction) -> None:
        heads = prediction.edge_weights or (gcn_operator(graph),)
        labels = self.scenario.dataset.labels[graph.rows]
        for name, value in edge_diagnostics(graph.edges, heads, labels).items():
            runtime.note(name, value)

    def _report(self, graph: Graph, nodes: np.ndarray, prediction: Prediction) -> None:
        rows, width = graph.rows[nodes], prediction.probabilities.shape[1]
        self.predictions_[rows] = prediction.labels[nodes]
        self.probabilities_[rows, :width] = prediction.probabilities[nodes]
        if self.unknown_score_ is not None and prediction.unknown_score is not None:
            self.unknown_score_[rows] = prediction.unknown_score[nodes]
        if prediction.clusters is not None:
            if self.clusters_ is None:
                self.clusters_ = np.full(len(self.predictions_), -1)
            self.clusters_[rows] = prediction.clusters[nodes]
