"""Multinomial logistic regression, from scikit-learn."""

import warnings
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.models.memory import require_memory
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.nn.ops.descriptors import Descriptors, stored
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import accuracy
from srnc_exp.settings import require_count
from srnc_exp.task import Graph, Prediction, Task

GRID = tuple(10.0**power for power in range(-4, 5))
_WITHOUT_VALIDATION = 100.0  # rows have unit length, for which scikit-learn's 1 is too strict
_ABSENT = -1e4  # the logit of a class with no training label


@dataclass(eq=False, kw_only=True)
class LogReg(Model):
    inverse_penalty: float | None = None
    iterations: int = 300

    search_space: ClassVar[SearchSpace] = {"model.inverse_penalty": Choice(GRID)}

    def __post_init__(self) -> None:
        require_count(iterations=self.iterations)
        given = self.inverse_penalty
        require(
            given is None or (isinstance(given, int | float) and given > 0),
            f"inverse_penalty must be null or a number above 0, not {given!r}.",
        )

    def fit(self, task: Task) -> None:
        self.weight_: np.ndarray
        self.bias_: np.ndarray
        if task.source.boosted is not None:
            shape = len(task.train), task.source.num_features
            require_memory("LogReg on boosted features", *shape, 2, "Use model=mlp.")
        examples = stored(task.source.descriptors[task.train.nodes])
        held_out = Descriptors.of(task.validation.descriptors[task.val.nodes])
        solver = LogisticRegression(max_iter=self.iterations, warm_start=True)
        fits = []
        for strength in self._candidates(task):
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                solver.set_params(C=strength).fit(examples, task.train.labels)
            self._adopt(solver, task.num_trained)
            score = accuracy(self._logits(held_out), tensor(task.val.labels)) if task.val else 0
            fits.append((score, strength, self.weight_, self.bias_))
        _, chosen, self.weight_, self.bias_ = max(fits, key=lambda fit: fit[0])
        runtime.note("inverse_penalty", chosen)
        runtime.note("deterministic", True)

    def predict(self, graph: Graph) -> Prediction:
        logits = self._logits(Descriptors.of(graph.descriptors))
        return Prediction(logits.softmax(dim=1).cpu().numpy())

    def _candidates(self, task: Task) -> tuple[float, ...]:
        if self.inverse_penalty is not None:
            return (self.inverse_penalty,)
        return GRID if len(task.val) else (_WITHOUT_VALIDATION,)

    def _adopt(self, solver: LogisticRegression, num_classes: int) -> None:
        self.weight_ = np.zeros((solver.n_features_in_, num_classes), np.float32)
        self.bias_ = np.full(num_classes, _ABSENT, np.float32)
        self.bias_[solver.classes_] = 0
        scored = solver.classes_[-len(solver.coef_) :]  # of two classes, only the second has a row
        self.weight_[:, scored], self.bias_[scored] = solver.coef_.T, solver.intercept_

    def _logits(self, inputs: Descriptors) -> Tensor:
        return inputs.times(tensor(self.weight_)) + tensor(self.bias_)
