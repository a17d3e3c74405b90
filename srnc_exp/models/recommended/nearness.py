"""How near a node lies to the labels, judged for every label as if it had none."""

import numpy as np
import scipy  # which imports `linalg` on first use, so that `predict` starts sooner

from srnc_exp.models.recommended.diffusion import rank_weights
from srnc_exp.numerics.neighbours import SAME, cosine_blocks, nearest_by, nearest_directions
from srnc_exp.store.fitted import Fitted

_NOISE = 0.5  # of a label, against a kernel of at most 1
_NEIGHBOURS = 15  # at most, whose signs a node averages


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
        kernel = _kernel(points @ points[labelled].T)
        inverse = scipy.linalg.inv(
            kernel[labelled] + _NOISE * np.eye(len(labelled), dtype=np.float32)
        )
        self.weights_ = inverse @ targets
        fitted = kernel @ self.weights_
        self.doubts_ = _doubts(fitted)
        around = nearest_directions(points, points, self._count)
        signs = _signs(self.doubts_, self.doubts_[around])

        # Without label i, F(x) loses its influence on x times its own leave-one-out residual.
        residuals = self.weights_ / inverse.diagonal()[:, None]
        nodes = np.c_[labelled, around[labelled]]
        influence = np.stack([(kernel[column] * inverse).sum(axis=1) for column in nodes.T], 1)
        without = _doubts(fitted[nodes] - influence[..., None] * residuals[:, None])
        signs[labelled] = _signs(without[:, 0], without[:, 1:])
        self.left_out_, self.validates_ = signs[labelled], validates
        return signs

    def judge(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The points' signs, and by class how many training labels the very same point has."""
        signs, copies = zip(*map(self._judged, cosine_blocks(points, self.points_)), strict=True)
        return np.vstack(signs), np.vstack(copies)

    def _judged(self, cosines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        kernel, around = _kernel(cosines.take(self.labelled_, 1)), nearest_by(cosines, self._count)
        signs = _signs(_doubts(kernel @ self.weights_), self.doubts_[around])
        copied = np.flatnonzero(kernel.max(axis=1) > SAME)
        # A validation node is scored, so its own label must not vouch for it.
        twins = kernel[copied].argmax(axis=1)
        scored = self.validates_[twins]
        signs[copied[scored]] = self.left_out_[twins[scored]]
        copies = np.zeros((len(kernel), self.targets_.shape[1]), np.float32)
        copies[copied] = ((kernel[copied] > SAME) & ~self.validates_) @ self.targets_
        return signs, copies

    @property
    def _count(self) -> int:
        return max(1, min(_NEIGHBOURS, int(len(self.points_) ** 0.5 / 3)))


def _kernel(cosines: np.ndarray) -> np.ndarray:
    """In place."""
    cosines *= cosines > 0
    return np.square(cosines, out=cosines)


def _doubts(fitted: np.ndarray) -> np.ndarray:
    return -np.stack([fitted.max(axis=-1), fitted.sum(axis=-1)], axis=-1)


def _signs(own: np.ndarray, around: np.ndarray) -> np.ndarray:
    return np.c_[own[:, 0], rank_weights(around.shape[1]) @ around]
