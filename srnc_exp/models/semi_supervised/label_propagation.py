"""Label propagation with soft clamping (Zhou et al., 2004): scikit-learn's LabelSpreading."""

import warnings
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.semi_supervised import LabelSpreading

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.models.transductive import Transductive
from srnc_exp.settings import require_count
from srnc_exp.task import UNLABELLED, Task

GRID = tuple(step / 100 for step in range(1, 100))
_WITHOUT_VALIDATION = 0.9


@dataclass(eq=False, kw_only=True)
class LabelPropagation(Transductive):
    """Repeats F ← α D^-1/2 A D^-1/2 F + (1 − α) Y. It reads the features only through the graph."""

    alpha: float | None = None
    iterations: int = 30

    search_space: ClassVar[SearchSpace] = {"graph.k": Choice((5, 10, 15, 20))}

    def __post_init__(self) -> None:
        require_count(iterations=self.iterations)
        require(
            self.alpha is None or (isinstance(self.alpha, float) and 0 < self.alpha < 1),
            f"alpha must be null or a number between 0 and 1, not {self.alpha!r}.",
        )

    def label(self, task: Task) -> np.ndarray:
        def hits(alpha: float) -> int:
            predicted = self._spread(task, alpha)[task.val.nodes].argmax(axis=1)
            return int((predicted == task.val.labels).sum())

        alpha = self.alpha or (max(GRID, key=hits) if len(task.val) else _WITHOUT_VALIDATION)
        runtime.note("alpha", alpha)
        return self._spread(task, alpha)

    def _spread(self, task: Task, alpha: float) -> np.ndarray:
        graph = task.source
        labels = np.full(len(graph), UNLABELLED)
        labels[task.train.nodes] = task.train.labels
        solver = LabelSpreading(lambda *_: graph.edges, alpha=alpha, max_iter=self.iterations)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            solver.fit(graph.rows[:, None], labels)
        shares = np.zeros((len(graph), task.num_trained), np.float32)
        shares[:, solver.classes_] = solver.label_distributions_
        shares[~shares.any(axis=1)] = 1 / task.num_trained  # no label reaches these nodes
        return shares
