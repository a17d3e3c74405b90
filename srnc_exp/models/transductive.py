"""The base of methods whose result is a labelling of one graph, not a function of a node."""

from abc import abstractmethod

import numpy as np

from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.task import Graph, Prediction, Task


class Transductive(Model):
    shifts = ("none", "open_set")
    inductive = False

    @abstractmethod
    def label(self, task: Task) -> np.ndarray:
        """Probabilities for the source graph, nodes × trained classes."""

    def fit(self, task: Task) -> None:
        self.rows_, self.probabilities_ = task.source.rows, self.label(task)

    def predict(self, graph: Graph) -> Prediction:
        require(
            np.array_equal(graph.rows, self.rows_),
            f"{type(self).__name__} cannot score nodes outside its training graph.",
        )
        return Prediction(self.probabilities_)
