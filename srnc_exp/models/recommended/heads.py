"""Linear classifiers on one view: taught by the labels, or by the pool's own predictions."""

from typing import NamedTuple

import numpy as np
import scipy  # which imports `optimize` and `linalg` on first use, so that `predict` starts sooner
import scipy.sparse as sp

from srnc_exp.models.recommended.probabilities import balancing_offsets, softmax
from srnc_exp.numerics.ridge import ridge

_SPREAD = 2.0  # of a head's logits; the pool learns how far to trust them
_RIDGE_SHARPNESS = 8.0  # turns fitted shares into logits
_LABEL_WEIGHT = 5.0  # of a labelled node against a pseudo-labelled one


class Head(NamedTuple):
    weights: np.ndarray  # view width × components
    offsets: np.ndarray  # components
    classes: np.ndarray  # components × classes; each row sums to 1

    def probabilities(self, points: np.ndarray) -> np.ndarray:
        return softmax(points @ self.weights + self.offsets) @ self.classes


def supervised_head(points: np.ndarray, targets: np.ndarray, penalty: float = 0.5) -> Head:
    """Multinomial logistic regression of one-hot `targets` on the labelled nodes' `points`."""
    num_classes = targets.shape[1]
    inputs = np.c_[points, np.ones(len(points), np.float32)]
    # In these coordinates the loss is nearly round, so that a few steps are enough.
    variances, axes = np.linalg.eigh(inputs.T @ inputs)
    curvatures = variances.clip(0) / num_classes + penalty
    frame = axes / np.sqrt(curvatures)
    inputs, decay = inputs @ frame, (penalty / curvatures)[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.astype(np.float32).reshape(-1, num_classes)
        predicted = softmax(inputs @ weights)
        surprise = -np.log((predicted * targets).sum(axis=1) + 1e-30).sum(dtype=float)
        gradient = inputs.T @ (predicted - targets) + decay * weights
        return surprise + float((decay * weights**2).sum()) / 2, gradient.ravel().astype(float)

    start = np.zeros(inputs.shape[1] * num_classes)
    found = scipy.optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 20}
    ).x
    weights = frame @ found.reshape(-1, num_classes).astype(np.float32)
    weights *= _sharpening(points @ weights[:-1])
    return Head(weights[:-1], weights[-1], np.eye(num_classes, dtype=np.float32))


def word_head(words: sp.csr_array, targets: np.ndarray, penalty: float = 1.0) -> Head:
    """Ridge regression of one-hot `targets` on sparse rows."""
    offsets = targets.mean(axis=0)
    weights = _RIDGE_SHARPNESS * ridge(words, targets - offsets, penalty)
    return Head(weights, _RIDGE_SHARPNESS * offsets, np.eye(len(offsets), dtype=np.float32))


def student_head(
    points: np.ndarray,
    labelled: np.ndarray,
    targets: np.ndarray,
    beliefs: np.ndarray,
    shares: np.ndarray | None,
    steps: int,
) -> Head:
    """Ridge regression on every node's pseudo-label, relabelling `steps` times.

    A node is relabelled by the regression that leaves it out, so no pseudo-label can confirm
    itself. `shares`, if given, is the part of the unlabelled nodes that each class must get.
    """
    importance = np.ones((len(points), 1), np.float32)
    importance[labelled] = _LABEL_WEIGHT
    free = importance[:, 0] == 1
    scatter = (points * importance).T @ points
    scatter += (np.trace(scatter) / len(scatter) + 1e-6) * np.eye(len(scatter), dtype=np.float32)
    factor = scipy.linalg.cho_factor(scatter)
    solved = points @ scipy.linalg.cho_solve(factor, np.eye(len(scatter), dtype=np.float32))
    leverage = (solved * points).sum(axis=1, keepdims=True) * importance

    logits = 2 * np.log(beliefs + 1e-6)
    for _ in range(steps):
        beliefs = softmax(logits + balancing_offsets(logits[free], shares))
        beliefs[labelled] = targets
        centred = beliefs - beliefs.mean(axis=0)
        weights = solved.T @ (centred * importance)
        fitted = points @ weights
        logits = (fitted - leverage * centred) / (1 - leverage)
        logits *= _sharpening(logits)
    scale = _sharpening(fitted)
    offsets = balancing_offsets(scale * fitted[free], shares)
    return Head(scale * weights, offsets, np.eye(len(offsets), dtype=np.float32))


def _sharpening(logits: np.ndarray) -> float:
    return _SPREAD / max(float(logits.std()), 1e-3)
