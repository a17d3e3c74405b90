"""What a metric of the user's own provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Scored:
    """The nodes of one validation or test set. A class is a position in `class_names`."""

    labels: np.ndarray
    predictions: np.ndarray
    probabilities: np.ndarray  # nodes × class_names
    class_names: tuple[str, ...]  # under open-set shift, the last one stands for unknown
    unknown_score: np.ndarray | None  # under open-set shift


class Metric(ABC):
    @abstractmethod
    def score(self, scored: Scored) -> float | None:
        """A fraction of 1, which tables show in percent, or None where it is not defined."""
