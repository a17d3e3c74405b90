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


def class_matrix(cluster_of: np.ndarray, num_clusters: int, num_outputs: int) -> np.ndarray:
    """Clusters × classes, one-hot. Every unmatched cluster counts for the last class, `unknown`."""
    class_of = np.full(num_clusters, num_outputs - 1)
    class_of[cluster_of] = np.arange(len(cluster_of))
    return np.eye(num_outputs, dtype=np.float32)[class_of]
