"""How well a model's clusters recover the classes that were hidden from it."""

import numpy as np
from sklearn.metrics import normalized_mutual_info_score
from sklearn.metrics.cluster import contingency_matrix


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
