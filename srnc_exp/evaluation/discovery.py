"""How well a model's clusters recover the classes that were hidden from it."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix

from srnc_exp.task import Prediction


def discovery_scores(hidden_labels: np.ndarray, clusters: np.ndarray) -> dict[str, float]:
    """NMI and purity over the nodes of hidden classes (label ≥ 0), if there are two such classes.

    Nodes that landed in a known class's cluster count too, so all models are scored on one set.
    """
    hidden = hidden_labels >= 0
    labels, clusters = hidden_labels[hidden], clusters[hidden]
    if len(np.unique(labels)) < 2:
        return {}
    return {
        "nmi": float(normalized_mutual_info_score(labels, clusters)),
        "purity": float(contingency_matrix(labels, clusters).max(axis=0).sum() / len(labels)),
    }


def partition_scores(
    classes: np.ndarray, prediction: Prediction, unknown: int, nodes: np.ndarray
) -> dict[str, float]:
    """The predictions for `nodes` as a clustering, against their true `classes`, hidden ones too.

    A node's group is its predicted class or, if that is unknown, its cluster.
    """
    groups = prediction.labels[nodes].astype(np.int64)
    if prediction.clusters is not None:
        groups = np.where(groups == unknown, unknown + 1 + prediction.clusters[nodes], groups)
    classes = classes[nodes]
    counts = contingency_matrix(classes, groups)
    matched = counts[linear_sum_assignment(counts, maximize=True)].sum()
    return {
        "nmi": float(normalized_mutual_info_score(classes, groups)),
        "ari": float(adjusted_rand_score(classes, groups)),
        "matched_accuracy": float(matched / len(nodes)),
        "num_groups": float(len(np.unique(groups[groups >= unknown]))),
    }
