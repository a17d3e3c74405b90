"""The one way from rows to predictions, which full and exported models share."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp.features.blank import warn_of_wordless
from srnc_exp.inference.new_rows import Placed, Rows
from srnc_exp.inference.predictions import Predictions
from srnc_exp.models.answers import final_answer
from srnc_exp.review.numbering import renumbered
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Dataset, NodePredictions, Prediction


class TrainedModel(ABC):
    settings: dict[str, Any]  # of the seed, the dataset and the steps
    class_names: tuple[str, ...]  # those that it can predict, unknown included
    open_set: bool
    features: TaskStep
    rows: Rows | None  # that it was trained with, if it holds them

    @property
    def num_known(self) -> int:
        return len(self.class_names) - self.open_set

    def predict(self, new: Dataset | None = None) -> Predictions:
        """Predict `new`, or else the rows that the model holds."""
        placed = self.place(new)
        warn_of_wordless(placed.seen, placed.positions)
        nodes = self.answer(placed)
        drift = None if new is None else self.drift(placed, nodes)
        groups = self.groups(placed, nodes) if self.open_set else []
        return Predictions.of(nodes, self, groups, drift)

    def answer(self, placed: Placed) -> NodePredictions:
        blank = None if placed.seen.blank is None else placed.seen.blank[placed.positions]
        found = final_answer(self.score(placed), blank, self.num_known, self.open_set)
        unseen_classes = len(placed.class_names) - len(self.class_names)
        nodes = NodePredictions(
            placed.ids,
            placed.split,
            placed.labels,
            found.labels,
            np.pad(found.probabilities.astype(np.float32), [(0, 0), (0, unseen_classes)]),
            placed.class_names,
            found.clusters,
            found.unknown_score,
            found.cluster_details,
        )
        return renumbered(nodes, self.settings.get("cluster_numbers"))

    @abstractmethod
    def place(self, new: Dataset | None) -> Placed:
        """The rows in the graph that the model reads."""

    @abstractmethod
    def score(self, placed: Placed) -> Prediction: ...

    @abstractmethod
    def drift(self, placed: Placed, nodes: NodePredictions) -> dict[str, Any] | None:
        """Whether new rows are unlike those of training. None: they are too few to tell."""

    @abstractmethod
    def groups(self, placed: Placed, nodes: NodePredictions) -> list[dict[str, Any]]:
        """The candidate new classes among the rows that are called unknown."""

    @abstractmethod
    def write(self, folder: Path) -> None: ...
