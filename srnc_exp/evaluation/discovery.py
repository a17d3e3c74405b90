"""How well a model's clusters recover the classes that were hidden from it."""

import numpy as np

from srnc_exp.task import Labelled, Prediction


def discovery_scores(hidden_labels: np.ndarray, clusters: np.ndarray) -> dict[str, float]:
    """NMI and purity over the nodes of hidden classes (label ≥ 0), if there are two such classes.

    Nodes that landed in a known class's cluster count too, so all models are scored on one set.
    """
    from sklearn.metrics.cluster import contingency_matrix, normalized_mutual_info_score

    hidden = hidden_labels >= 0
    labels, clusters = hidden_labels[hidden], clusters[hidden]
    if len(np.unique(labels)) < 2:
        return {}
    return {
        "nmi": float(normalized_mutual_info_score(labels, clusters)),
        "purity": float(contingency_matrix(labels, clusters).max(axis=0).sum() / len(labels)),
    }


def partition_scores(
    classes: np.ndarray, prediction: Prediction, unknown: int, answers: Labelled
) -> dict[str, float]:
    """The test nodes' predictions as a clustering, against their true `classes`, hidden ones too.

    A node's group is its predicted class or, if that is unknown, its cluster.
    """
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
    from sklearn.metrics.cluster import contingency_matrix

    classes, predicted = classes[answers.nodes], prediction.labels[answers.nodes]
    flagged, known = predicted == unknown, answers.labels < unknown
    groups = predicted.astype(np.int64)
    if prediction.clusters is not None:
        groups[flagged] += 1 + prediction.clusters[answers.nodes][flagged]
    counts = contingency_matrix(classes, groups)
    new_groups = counts[:, np.unique(groups) >= unknown]
    is_hidden = np.isin(np.unique(classes), classes[~known])
    scores = {
        "nmi": normalized_mutual_info_score(classes, groups),
        "ari": adjusted_rand_score(classes, groups),
        "matched_accuracy": counts[linear_sum_assignment(counts, maximize=True)].sum() / len(known),
        "num_groups": new_groups.shape[1],
        "num_found": (2 * new_groups[is_hidden] >= new_groups.sum(axis=0)).any(axis=1).sum(),
        "false_discovery_rate": (flagged & known).sum() / max(flagged.sum(), 1),
    }
    if known.any():
        scores["known_accuracy"] = (predicted == answers.labels)[known].mean()
    return {name: float(value) for name, value in scores.items()}
