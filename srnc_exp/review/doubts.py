"""Given labels that may be wrong."""

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from srnc_exp.numerics.neighbours import directions, nearest, sample
from srnc_exp.numerics.ridge import ridge
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.task import Matrix, NodePredictions

_COUNT, _MOST_LABELS, _NEIGHBOURS = 100, 5000, 10
_FOLDS, _SHARPNESS = 4, 8.0  # the second turns fitted shares into logits
_LEAST_LEAD = 0.4  # of another class over the given one, in shares of the vote


def doubted_labels(
    features: Matrix, nodes: NodePredictions, labelled: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows, most doubtful first, and the class that each seems to have.

    A model may learn a wrong label by heart, so half of the vote goes to the labels near the row.
    The other half is the model's if it held the row out, and else a linear classifier's that did.
    """
    rows = sample(labelled, _MOST_LABELS)
    if len(rows) <= _NEIGHBOURS:
        return rows[:0], rows[:0]
    points, labels = directions(features[rows]), nodes.labels[rows]
    near = nearest(points, points, _NEIGHBOURS + 1)[0]
    weights = (near != np.arange(len(rows))[:, None]) / np.sqrt(np.arange(1, _NEIGHBOURS + 2))
    votes = np.zeros((len(rows), len(nodes.class_names)))
    np.add.at(votes, (np.arange(len(rows))[:, None], labels[near]), weights)
    votes /= votes.sum(axis=1, keepdims=True)
    held_out = np.isin(nodes.split[rows], ["val", "test"])
    second = _cross_validated(sp.csr_array(unit_rows(points)), labels, votes.shape[1])
    second[held_out] = nodes.probabilities[rows[held_out]]
    votes = (votes + second) / 2
    leads = votes.max(axis=1) - votes[np.arange(len(rows)), labels]
    leads[~np.isin(votes.argmax(axis=1), labels)] = 0
    order = np.argsort(-leads, kind="stable")[: min(_COUNT, (leads >= _LEAST_LEAD).sum())]
    return rows[order], votes[order].argmax(axis=1)


def _cross_validated(points: sp.csr_array, labels: np.ndarray, num_classes: int) -> np.ndarray:
    targets, folds = np.eye(num_classes, dtype=np.float32)[labels], np.arange(len(labels)) % _FOLDS
    shares, scores = targets.mean(axis=0), np.empty_like(targets)
    for fold in range(_FOLDS):
        taught, tried = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        scores[tried] = points[tried] @ ridge(points[taught], targets[taught] - shares) + shares
    return softmax(_SHARPNESS * scores, axis=1)
