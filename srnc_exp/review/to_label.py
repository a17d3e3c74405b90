"""The rows most worth labelling next: those that stand for many doubtful rows far from a label."""

import numpy as np

from srnc_exp.numerics.neighbours import directions, nearest, sample, squared_distances
from srnc_exp.task import Matrix

_COUNT = 100
_MOST_CANDIDATES = 3000
_MOST_LABELLED = 3000


def worth_labelling(
    features: Matrix, labelled: np.ndarray, candidates: np.ndarray, doubt: np.ndarray
) -> np.ndarray:
    """Some of the candidates, the most useful first. `doubt` is from 0 to 1 for every row.

    Each choice is the row that brings the others closest to a label, counting each by its doubt.
    A row's own gain is left out, or outliers would win.
    """
    if not len(candidates):
        return candidates
    pool = sample(candidates, _MOST_CANDIDATES)
    points, weights = directions(features[pool]), doubt[pool].astype(np.float32)
    gaps = nearest(points, directions(features[sample(labelled, _MOST_LABELLED)]), 1)[1]
    distances = squared_distances(points, points)
    np.fill_diagonal(distances, np.inf)
    gains = weights @ (gaps - distances).clip(0)
    chosen: list[int] = []
    while len(chosen) < _COUNT and gains.max() > -np.inf:
        chosen.append(best := int(gains.argmax()))
        distances[best, best] = 0
        closer = np.flatnonzero(distances[:, best] < gaps[:, 0])
        gains -= weights[closer] @ (gaps[closer] - distances[closer]).clip(0)
        gaps[closer, 0] = distances[closer, best]
        gains += weights[closer] @ (gaps[closer] - distances[closer]).clip(0)
        gains[distances[best] < 1e-6] = -np.inf  # the row and its copies
    return pool[chosen]
