"""The release's `models.recommended.groups`: unknown nodes grouped by k-means."""

import numpy as np
from sklearn.cluster import KMeans

from srnc_exp.models.recommended.views import View
from srnc_exp.nn.scaling import unit_rows

_MOST_GROUPS = 30
_NODES_PER_GROUP = 5  # at least, on average
_NEARLY = 0.9


def grouping_view(trust: dict[str, float], num_classes: int) -> View:
    """A smooth, narrow view: along the edges if the pool trusts them, else of the features alone.

    `trust` is the pool's total weight on each diffusion. In a noisy view nothing is tight.
    """
    along_edges = sum(trust.get(name, 0) for name in ("two_hops", "deep", "both"))
    wanted = ["both", "deep"] if along_edges > sum(trust.values()) / 3 else []
    name = next(name for name in [*wanted, "similar_deep", "own"] if name in trust)
    return View(name, max(16, 2 * num_classes))


def new_class_centres(
    points: np.ndarray, labels: np.ndarray, unknown: int, rng: np.random.Generator
) -> np.ndarray:
    """One unit vector per new class, from unit `points` and their predicted `labels`.

    The known classes show how broad a class is. The unknown nodes are cut, by k-means, into the
    fewest groups that are nearly as tight.
    """
    strangers = points[labels == unknown]
    if not len(strangers):
        return strangers
    usual = _tightness(points[labels != unknown], labels[labels != unknown])
    most = min(_MOST_GROUPS, len(np.unique(strangers, axis=0)) // _NODES_PER_GROUP)
    seed = int(rng.integers(2**31))
    for count in range(1, max(most, 1) + 1):
        kmeans = KMeans(count, n_init=3, max_iter=30, random_state=seed).fit(strangers)
        if _tightness(strangers, kmeans.labels_) >= _NEARLY * usual:
            break
    return unit_rows(kmeans.cluster_centers_)


def _tightness(points: np.ndarray, groups: np.ndarray) -> float:
    """The mean cosine between a node and the mean of its group."""
    sums = (points[groups == group].sum(axis=0) for group in np.unique(groups))
    return float(sum(map(np.linalg.norm, sums)) / max(len(points), 1))
