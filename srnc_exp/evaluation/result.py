"""What a run returns."""

from dataclasses import dataclass, field
from typing import Any

from srnc_exp.models.base import Model
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Dataset, Graph, NodePredictions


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
    warnings: list[dict[str, str]] = field(default_factory=list)  # each has a kind and a message
    unplaced_labels: list[dict[str, Any]] = field(default_factory=list)  # as in `Handover`
