"""THS: a threshold on the largest softmax probability (Hendrycks and Gimpel, 2017)."""

from dataclasses import dataclass

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.base import require_no_oracle
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.rejection import best_cut, pick_cut
from srnc_exp.nn.training import Validator
from srnc_exp.settings import require_rate
from srnc_exp.task import Graph, Prediction, Task


@dataclass(eq=False, kw_only=True)
class THS(Classifier):
    false_alarms: float = 0.05

    shifts = ("open_set",)

    def check(self, task: Task) -> None:
        super().check(task)
        require_rate(false_alarms=self.false_alarms)
        require_no_oracle(self, task)

    def fit(self, task: Task) -> None:
        super().fit(task)
        self.pick_threshold(task)

    def pick_threshold(self, task: Task) -> None:
        self.threshold_ = 0.5
        if len(task.val):
            known = self.network_.probabilities(task.validation, task.val.nodes)
            cut = pick_cut(-known.max(axis=1), known.argmax(axis=1), task, self.false_alarms)
            self.threshold_ = -cut
        runtime.note("threshold", self.threshold_)

    def validator(self, task: Task) -> Validator | None:
        """Judge each epoch as the method will be judged: with its best threshold."""
        if not task.validates_unknown:
            return super().validator(task)
        inputs, labels = self.validation_inputs(task)

        def validate() -> float:
            known = self.network_(inputs).softmax(dim=1).cpu().numpy()
            return best_cut(-known.max(axis=1), known.argmax(axis=1), labels, task.unknown)[1]

        return validate

    def predict(self, graph: Graph) -> Prediction:
        return thresholded(self.network_.probabilities(graph), self.threshold_)


def thresholded(known: np.ndarray, threshold: float) -> Prediction:
    """Add a column for `unknown` that is the largest where no class reaches `threshold`."""
    confidence = known.max(axis=1).astype(np.float64)
    odds = threshold / max(1 - threshold, 1e-12)
    scores = np.column_stack([known, odds * (1 - confidence)])
    return Prediction(
        scores / scores.sum(axis=1, keepdims=True),
        decisions=np.where(confidence < threshold, known.shape[1], known.argmax(axis=1)),
        unknown_score=1 - confidence,
    )
