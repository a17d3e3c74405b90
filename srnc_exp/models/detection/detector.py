"""What the out-of-distribution detectors share: all but their score."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp.models.base import require_no_oracle
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.rejection_rule import RejectionRule
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Validator, train
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph, Prediction, Task


@dataclass(eq=False, kw_only=True)
class Detector(Classifier):
    """Trains the backbone, keeps the epoch of lowest validation loss, and then scores each node.

    `hops` times, the scores s become  own_weight · s + (1 − own_weight) · D⁻¹ A s.
    """

    hops: int = 0
    own_weight: float = 0.5
    false_alarms: float = 0.05

    shifts = ("open_set",)

    @abstractmethod
    def score(self, inputs: Any, logits: Tensor) -> Tensor:
        """For each prepared node, higher where it is more likely new."""

    def calibrate(self, task: Task) -> None:
        """Learn what `score` needs from the trained network."""

    def check(self, task: Task) -> None:
        super().check(task)
        require_count(0, hops=self.hops)
        require_rate(own_weight=self.own_weight, false_alarms=self.false_alarms)
        require_no_oracle(self, task)

    def build(self) -> None:
        super().build()
        self.rule_ = RejectionRule(self.false_alarms)

    def fit(self, task: Task) -> None:
        self.start(task)
        loss, validate = self.loss(task), self.validator(task)
        train(self.network_, loss, self.schedule, validate, score_name="val_log_likelihood")
        with torch.no_grad():
            self.calibrate(task)
        novelty, known = self._outputs(task.validation)
        self.rule_.fit(novelty[task.val.nodes], known[task.val.nodes], task)

    def validator(self, task: Task) -> Validator | None:
        is_known = task.val.labels < task.num_known
        if not is_known.any():
            return None
        inputs = self.network_.prepare(task.validation, task.val.nodes[is_known])
        labels = tensor(task.val.labels[is_known])
        return lambda: -cross_entropy(self.network_(inputs), labels).item()

    def predict(self, graph: Graph) -> Prediction:
        return self.rule_(*self._outputs(graph))

    @torch.no_grad()
    def _outputs(self, graph: Graph) -> tuple[np.ndarray, np.ndarray]:
        inputs = self.network_.eval().prepare(graph)
        logits = self.network_(inputs).double()  # in single precision, confident nodes would tie
        novelty = self.score(inputs, logits).cpu().numpy()
        novelty = propagated(novelty, graph, self.hops, self.own_weight)
        return novelty, logits.softmax(dim=1).cpu().numpy()


def propagated(scores: np.ndarray, graph: Graph, hops: int, own_weight: float) -> np.ndarray:
    """A node without neighbours keeps its own score."""
    degrees = graph.edges.sum(axis=1)
    for _ in range(hops):
        means = np.divide(graph.edges @ scores, degrees, out=scores.copy(), where=degrees > 0)
        scores = own_weight * scores + (1 - own_weight) * means
    return scores
