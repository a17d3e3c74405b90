"""A small model that learns to give a full model's answers from each row's features alone."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.special import logit, softmax

from srnc_exp.numerics.neighbours import nearest, sample, squared_distances
from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.task import Matrix

_AXES = 256  # wider features are projected on so many
_MOST_PROTOTYPES, _LEAST_ROWS = 1000, 3  # a prototype is a mean of so many different rows, or more
_SHARPNESSES = (0.75, 1.5, 4.0, 12.0)
_KERNEL_RIDGE, _LINEAR_RIDGE, _STEPS = 0.02, 0.3, 30
_FLOOR = 0.02  # below this, a probability's exact size is not worth imitating
_MOST_CHECKED = 2000
_ORDINARY, _MARGIN = 0.99, 1.25  # the share of rows that set `reach`, and the room beyond them
_LEAST_REACH = 0.5  # of the rows' spread: where all rows are copies, a near one is still ordinary
_STEEPNESS = 12  # of the log-odds of unknown, against the logarithm of a row's remoteness


@dataclass(frozen=True, eq=False)
class Student:
    """Ridge regression on a row's likeness to prototypes, and on its features for what is left.

    Its scores are the logarithms of the known classes' probabilities, the log-odds of unknown,
    and then one for each group.
    """

    axes: np.ndarray | None
    centre: np.ndarray
    spread: float
    prototypes: np.ndarray
    sharpness: float = 1.0
    weights: tuple[np.ndarray, ...] = ()  # of the likenesses, of the features, and the offsets
    cut: float = 0.0  # the log-odds above which a row is called unknown
    boldness: float = 1.0  # regression shrinks the scores, and this stretches them again
    reach: tuple[float, float] = (np.inf, np.inf)  # the `_extents` that ordinary rows stay within

    def state(self) -> dict[str, Any]:
        """The axes are most of the model, and half precision is enough for them."""
        return vars(self) | {"axes": None if self.axes is None else self.axes.astype(np.float16)}

    @classmethod
    def restored(cls, state: dict[str, Any]) -> Student:
        axes = None if state["axes"] is None else state["axes"].astype(np.float32)
        return replace(cls(**state), axes=axes)

    def distances(self, features: Matrix) -> np.ndarray:
        """Rows × prototypes, squared. They are most of the work, so the methods below take them."""
        return squared_distances(self.points(features), self.prototypes)

    def scores(self, features: Matrix, distances: np.ndarray) -> np.ndarray:
        by_likeness, by_feature, offsets = self.weights
        return self.likenesses(distances) @ by_likeness + features @ by_feature + offsets

    def least_odds(self, features: Matrix, distances: np.ndarray) -> np.ndarray:
        """A floor under the log-odds of unknown, since far from its rows a regression is a guess.

        It rises with a row's remoteness, and passes the cut at the edge of `reach`.
        """
        remoteness = (_extents(features, distances) / self.reach).max(axis=1)
        return self.cut + _STEEPNESS * np.log(remoteness.clip(1e-6, 1e6))

    def probabilities(self, scores: np.ndarray, num_known: int) -> np.ndarray:
        """Of the known classes and, last, of unknown, which is the likeliest above the cut."""
        known = np.log((np.exp(scores[:, :num_known].clip(max=5)) - _FLOOR).clip(1e-4))
        known += 1e-3 * scores[:, :num_known]  # no ties among those that were clipped
        unknown = known.max(axis=1) + scores[:, num_known] - self.cut
        return softmax(self.boldness * np.column_stack([known, unknown]), axis=1)

    def points(self, features: Matrix) -> np.ndarray:
        if self.axes is None:
            return (dense(features) - self.centre) / np.float32(self.spread)
        return unit_rows(features @ self.axes - self.centre)

    def likenesses(self, distances: np.ndarray) -> np.ndarray:
        return unit_rows(np.exp(self.sharpness * (distances.min(axis=1)[:, None] - distances)))


def distil(
    features: Matrix, probabilities: np.ndarray, flagged: np.ndarray, groups: np.ndarray
) -> tuple[Student, np.ndarray, np.ndarray]:
    """A student of a teacher's probabilities (unknown last), flags and one-hot groups.

    Also returns some rows, and their classes by a student that was fitted without them.
    """
    known, num_known = probabilities[:, :-1] + 1e-9, probabilities.shape[1] - 1
    odds = logit(probabilities[:, -1].clip(0.002, 0.998))
    wanted = np.c_[np.log(known / known.sum(axis=1)[:, None] + _FLOOR), odds, groups]
    wanted, rows = wanted.astype(np.float32), np.arange(len(wanted))
    checked = sample(rows, min(max(len(rows) // 5, 1), _MOST_CHECKED))
    others = np.setdiff1d(rows, checked)

    def error(student: Student) -> float:
        weights, offsets = _kernel_ridge(student.likenesses(of_others), wanted[others])
        guesses = student.likenesses(of_checked) @ weights + offsets
        return float(np.square(guesses - wanted[checked]).sum())

    blank = _with_prototypes(features)
    of_others, of_checked = blank.distances(features[others]), blank.distances(features[checked])
    student = min((replace(blank, sharpness=s) for s in _SHARPNESSES), key=error)
    extents = _extents(features, blank.distances(features))
    reach = _MARGIN * np.quantile(extents, _ORDINARY, axis=0)
    student = replace(student, reach=tuple(reach.clip(_LEAST_REACH).tolist()))
    held_back = _taught(student, features[others], wanted[others])
    scores = held_back.scores(features[checked], of_checked)
    share = flagged[checked].mean()  # it should flag as many rows as the teacher does
    if 0 < share < 1:
        student = replace(student, cut=float(np.quantile(scores[:, num_known], 1 - share)))
    sureness = probabilities[checked].max(axis=1).mean()  # and be as sure
    student = min(
        (replace(student, boldness=boldness) for boldness in np.geomspace(1, 3, 12).tolist()),
        key=lambda s: abs(s.probabilities(scores, num_known).max(axis=1).mean() - sureness),
    )
    classes = student.probabilities(scores, num_known).argmax(axis=1)
    return _taught(student, features, wanted), checked, classes


def _with_prototypes(features: Matrix) -> Student:
    from sklearn.utils.extmath import randomized_svd

    axes = None
    if features.shape[1] > _AXES:
        # As many axes as rows would span those rows, and so give them away.
        count = min(_AXES, max(features.shape[0] // _LEAST_ROWS, 1))
        axes = randomized_svd(features, count, n_iter=2, random_state=0)[2].T
        axes = axes.astype(np.float16, order="C").astype(np.float32)  # as `state` keeps them
    points = dense(features) if axes is None else features @ axes
    spread = float(np.sqrt(points.var(axis=0).sum())) or 1.0
    student = Student(axes, points.mean(axis=0), spread, points[:0])
    points = np.unique(student.points(features), axis=0)
    means = points[sample(np.arange(len(points)), min(len(points) // 4 + 1, _MOST_PROTOTYPES))]
    for _ in range(3):  # k-means
        owners = nearest(points, means, 1)[0][:, 0]
        members = sp.csr_array((np.ones(len(points)), (owners, np.arange(len(points)))))
        sizes = members.sum(axis=1)
        means = (members @ points / sizes.clip(1)[:, None]).astype(np.float32)
        means = means[sizes >= min(_LEAST_ROWS, sizes.max())]
    return replace(student, prototypes=means if axes is None else unit_rows(means))


def _extents(features: Matrix, distances: np.ndarray) -> np.ndarray:
    """Rows × 2: the distance to the nearest prototype, and the row's own length."""
    return np.sqrt(np.c_[distances.min(axis=1), (features * features).sum(axis=1)])


def _taught(student: Student, features: Matrix, wanted: np.ndarray) -> Student:
    likenesses = student.likenesses(student.distances(features))
    by_likeness, offsets = _kernel_ridge(likenesses, wanted)
    by_feature, rest = _linear_ridge(features, wanted - likenesses @ by_likeness - offsets)
    return replace(student, weights=(by_likeness, by_feature, offsets + rest))


def _kernel_ridge(inputs: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    offsets, ridge = wanted.mean(axis=0), _KERNEL_RIDGE * np.eye(inputs.shape[1])
    weights = np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ (wanted - offsets))
    return weights.astype(np.float32), offsets


def _linear_ridge(inputs: Matrix, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By conjugate gradients, for all outputs at once; scikit-learn would take them one by one."""
    offsets = wanted.mean(axis=0)
    ridge = np.float32(_LINEAR_RIDGE * (inputs * inputs).sum() / len(wanted))
    residual = inputs.T @ (wanted - offsets)
    weights, direction = np.zeros_like(residual), residual.copy()
    size = np.square(residual).sum(axis=0)
    enough = 1e-6 * size
    for _ in range(_STEPS):
        if (size <= enough).all():
            break
        bent = inputs.T @ (inputs @ direction) + ridge * direction
        step = size / ((direction * bent).sum(axis=0) + 1e-20)
        weights += step * direction
        residual -= step * bent
        size, last = np.square(residual).sum(axis=0), size
        direction = residual + size / (last + 1e-20) * direction
    return weights, offsets
