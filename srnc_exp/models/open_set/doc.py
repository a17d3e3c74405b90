"""DOC: Deep Open Classification (Shu, Xu and Liu, 2017)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from srnc_exp import runtime
from srnc_exp.models.base import require_no_oracle
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import SearchSpace, Uniform
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Validator
from srnc_exp.settings import require_weight
from srnc_exp.task import Graph, Prediction, Task


@dataclass(eq=False, kw_only=True)
class DOC(Classifier):
    """One sigmoid per class against the rest. A node that every class rejects is `unknown`."""

    deviations: float = 3.0

    shifts = ("open_set",)
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.deviations": Uniform(0.5, 30, log=True)
    }

    def check(self, task: Task) -> None:
        super().check(task)
        require_weight(deviations=self.deviations)
        require_no_oracle(self, task)

    def fit(self, task: Task) -> None:
        super().fit(task)
        scores = self._scores(self.network_.prepare(task.source, task.train.nodes))
        self.thresholds_ = class_thresholds(scores, task.train.labels, self.deviations)
        runtime.note("thresholds", self.thresholds_.tolist())

    def loss(self, task: Task) -> Callable[[], Tensor]:
        inputs = self.network_.prepare(task.source, task.train.nodes)
        wanted = one_hot(tensor(task.train.labels), task.num_known).float()
        return lambda: (
            binary_cross_entropy_with_logits(self.network_(inputs), wanted) * task.num_known
        )

    def validator(self, task: Task) -> Validator | None:
        """Judge each epoch as the method will be judged: with that epoch's thresholds."""
        if not len(task.val):
            return None
        labelled = self.network_.prepare(task.source, task.train.nodes)
        held_out = self.network_.prepare(task.validation, task.val.nodes)

        def validate() -> float:
            limits = class_thresholds(self._scores(labelled), task.train.labels, self.deviations)
            return float((decide(self._scores(held_out), limits) == task.val.labels).mean())

        return validate

    def predict(self, graph: Graph) -> Prediction:
        scores = self._scores(self.network_.prepare(graph))
        columns = np.column_stack([scores, (1 - scores).prod(axis=1)])  # last: no class says yes
        return Prediction(
            columns / columns.sum(axis=1, keepdims=True),
            decisions=decide(scores, self.thresholds_),
            unknown_score=(self.thresholds_ - scores).min(axis=1),
        )

    @torch.no_grad()
    def _scores(self, inputs: Any) -> np.ndarray:
        return self.network_.eval()(inputs).sigmoid().cpu().numpy()


def class_thresholds(scores: np.ndarray, labels: np.ndarray, deviations: float) -> np.ndarray:
    """max(0.5, 1 − α σ), with σ fitted to a class's own scores and their mirror images about 1."""
    misses = 1 - scores[np.arange(len(labels)), labels]
    counts = np.bincount(labels, minlength=scores.shape[1]).clip(min=1)
    spreads = np.sqrt(np.bincount(labels, misses**2, scores.shape[1]) / counts)
    return np.maximum(0.5, 1 - deviations * spreads)


def decide(scores: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    return np.where((scores < thresholds).all(axis=1), scores.shape[1], scores.argmax(axis=1))
