"""What a run returns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from srnc_exp.fitted import TaskStep
from srnc_exp.models.base import Model
from srnc_exp.task import Dataset, Graph


@dataclass(frozen=True, eq=False)
class NodePredictions:
    """One entry per node, in the input's order. A class is a position in `class_names`, or -1."""

    ids: np.ndarray
    split: np.ndarray  # "train", "val", a test set's name, or ""
    labels: np.ndarray  # -1: the node has no label
    predictions: np.ndarray  # -1: the node is later than the last test period
    probabilities: np.ndarray  # nodes × class_names; zeros where there is no prediction
    class_names: tuple[str, ...]  # under open-set shift, the last one stands for unknown
    clusters: np.ndarray | None = None

    @property
    def confidence(self) -> np.ndarray:
        """The probability of the predicted class; NaN where there is no prediction."""
        chosen = self.probabilities[np.arange(len(self.ids)), self.predictions]
        return np.where(self.predictions >= 0, chosen, np.nan)

    def names(self, classes: np.ndarray) -> np.ndarray:
        """Class names for `labels` or `predictions`; "" for -1."""
        return np.array([*self.class_names, ""], dtype=object)[classes]


@dataclass(frozen=True, eq=False)
class Trained:
    """The fitted steps of the last test period, and the data that they last saw."""

    features: TaskStep
    graph: TaskStep
    model: Model
    dataset: Dataset  # as loaded; `target.rows` are its row numbers
    target: Graph  # as the model saw it


@dataclass(frozen=True, eq=False)
class Result:
    metrics: dict[str, dict[str, float]]  # by "val" and each test set's name; fractions of 1
    seconds: dict[str, float]  # load, features, graph, fit, predict
    nodes: NodePredictions
    # JSON values: class_names, sizes and confusion (by split; rows are true classes), caveat,
    # oracle, hidden_classes, and whatever the steps passed to `runtime.note`.
    details: dict[str, Any]
    arrays: dict[str, Any]  # whatever the steps passed to `runtime.keep`
    trained: Trained
