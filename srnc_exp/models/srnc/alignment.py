"""Matching clusters to classes (Equation 8)."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def align(memberships: np.ndarray, labels: np.ndarray, num_classes: int) -> np.ndarray:
    """The cluster of each class, from the labelled nodes' memberships (nodes × clusters).

    Against one-hot labels, the KL cost of a pair is the class's −log Q summed over its nodes.
    """
    cost = np.zeros((num_classes, memberships.shape[1]))
    np.add.at(cost, labels, -np.log(np.maximum(memberships, 1e-12)))
    return linear_sum_assignment(cost)[1]


def as_classes(memberships: np.ndarray, cluster_of: np.ndarray, num_outputs: int) -> np.ndarray:
    """Nodes × classes. Every unmatched cluster counts for the last class, which is `unknown`."""
    class_of = np.full(memberships.shape[1], num_outputs - 1)
    class_of[cluster_of] = np.arange(len(cluster_of))
    return memberships @ np.eye(num_outputs, dtype=np.float32)[class_of]
