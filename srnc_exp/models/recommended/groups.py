"""Grouping the unknown nodes, and counting the new classes."""

import numpy as np
from sklearn.cluster import KMeans

from srnc_exp.features.scaling import unit_rows

_MOST_GROUPS = 16
_SMALLEST_GROUP = 5


def new_class_centres(
    points: np.ndarray, labels: np.ndarray, unknown: int, seed: int
) -> np.ndarray:
    """One unit vector per new class: the k-means of the unknown nodes with the best silhouette.

    The known classes count as rival clusters, which gives one new class a silhouette too.
    """
    strangers = points[labels == unknown]
    if not len(strangers):
        return points[:0]
    known = [points[labels == label].mean(axis=0) for label in np.unique(labels[labels != unknown])]
    rivals = unit_rows(np.array(known, np.float32).reshape(-1, points.shape[1]))
    most = min(_MOST_GROUPS, len(np.unique(strangers, axis=0)) // _SMALLEST_GROUP)
    best, best_score, best_count = unit_rows(strangers.mean(axis=0, keepdims=True)), -np.inf, 1
    for count in range(1, most + 1):
        kmeans = KMeans(count, n_init=3, max_iter=30, random_state=seed).fit(strangers)
        centres = unit_rows(kmeans.cluster_centers_)
        if (
            score := _silhouette(strangers, np.vstack([centres, rivals]), kmeans.labels_)
        ) > best_score:
            best, best_score, best_count = centres, score, count
        elif count >= best_count + 3:
            break
    return best


def _silhouette(points: np.ndarray, centres: np.ndarray, own: np.ndarray) -> float:
    """With cosine distances to centres in place of mean distances to members."""
    distances = (1 - points @ centres.T).clip(1e-6, 2)
    inside = distances[np.arange(len(points)), own]
    distances[np.arange(len(points)), own] = 2
    outside = distances.min(axis=1)
    return float(((outside - inside) / np.maximum(outside, inside)).mean())
