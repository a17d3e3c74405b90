"""How near a node lies to the labels, judged for every label as if it had none."""

import numpy as np

from srnc_exp.models.recommended.diffusion import SAME, nearest, rank_weights
from srnc_exp.store.fitted import Fitted

_NOISE = 0.5  # of a label, against a kernel of at most 1
_NEIGHBOURS = 15


class Nearness(Fitted):
    """Kernel ridge regression of the classes, F = k(x, X) (k(X, X) + λI)⁻¹ Y, in one view.

    The kernel is the squared cosine, or 0 where that is negative. Far from every label F is 0. A
    node gives three signs of novelty: -max F, and its neighbours' means of -max F and -sum F.
    """

    def fit(
        self, points: np.ndarray, labelled: np.ndarray, targets: np.ndarray, validates: np.ndarray
    ) -> np.ndarray:
        """The signs of all `points`. Those of a labelled one are as if its label were left out."""
        self.points_, self.labelled_, self.targets_ = points, labelled, targets
        kernel = self._kernel(points)
        inverse = np.linalg.inv(kernel[labelled] + _NOISE * np.eye(len(labelled), dtype=np.float32))
        self.weights_ = inverse @ targets
        fitted = kernel @ self.weights_
        self.doubts_ = _doubts(fitted)
        around = nearest(points, points, self._count)
        signs = _signs(self.doubts_, self.doubts_[around])

        # Without label i, F(x) loses its influence on x times its own leave-one-out residual.
        residuals = self.weights_ / inverse.diagonal()[:, None]
        nodes = np.c_[labelled, around[labelled]]
        influence = np.stack([(kernel[column] * inverse).sum(axis=1) for column in nodes.T], 1)
        without = _doubts(fitted[nodes] - influence[..., None] * residuals[:, None])
        signs[labelled] = _signs(without[:, 0], without[:, 1:])
        self.left_out_, self.validates_ = signs[labelled], validates
        return signs

    def signs(self, points: np.ndarray) -> np.ndarray:
        kernel, around = self._kernel(points), nearest(points, self.points_, self._count)
        signs = _signs(_doubts(kernel @ self.weights_), self.doubts_[around])
        # A validation node is scored, so its own label must not vouch for it.
        twins = kernel.argmax(axis=1)
        scored = self.validates_[twins] & (kernel.max(axis=1) > SAME)
        signs[scored] = self.left_out_[twins[scored]]
        return signs

    def copied(self, points: np.ndarray) -> np.ndarray:
        """Points × classes: how many training labels the very same point has."""
        return ((self._kernel(points) > SAME) & ~self.validates_) @ self.targets_

    @property
    def _count(self) -> int:
        return max(1, min(_NEIGHBOURS, int(len(self.points_) ** 0.5 / 3)))

    def _kernel(self, points: np.ndarray) -> np.ndarray:
        return (points @ self.points_[self.labelled_].T).clip(0) ** 2


def _doubts(fitted: np.ndarray) -> np.ndarray:
    return -np.stack([fitted.max(axis=-1), fitted.sum(axis=-1)], axis=-1)


def _signs(own: np.ndarray, around: np.ndarray) -> np.ndarray:
    return np.c_[own[:, 0], rank_weights(around.shape[1]) @ around]
