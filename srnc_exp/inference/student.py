"""A small model that learns to give a full model's answers from each row's features alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from srnc_exp.nn.scaling import dense
from srnc_exp.task import Matrix

_NARROW = 2048  # columns; with more, as words are, a linear model does as well
_WAVES = 1024
_FREQUENCIES = (0.7, 1.5, 3.0, 6.0)  # per typical distance of a row from the centre
_RIDGE = 0.3
_STEPS = 30
_FOLDS, _ENOUGH_CHECKED = 5, 1000


@dataclass(frozen=True, eq=False)
class Student:
    """Ridge regression under a softmax. Narrow features get random Fourier features beside them.

    Its outputs are the known classes, then the parts of `unknown`: one for each group.
    """

    weights: np.ndarray
    offsets: np.ndarray
    waves: np.ndarray | None  # columns × waves; random numbers, which hold nothing of any row
    centre: np.ndarray | None
    spread: float = 1.0

    def outputs(self, features: Matrix) -> np.ndarray:
        return _softmax(self._inputs(features) @ self.weights + self.offsets)

    def _inputs(self, features: Matrix) -> Matrix:
        if self.waves is None:
            return features
        centred = (dense(features) - self.centre) / np.float32(self.spread)
        phases, scale = centred @ self.waves, np.float32(self.waves.shape[1] ** -0.5)
        return np.hstack([centred / 2, np.cos(phases) * scale, np.sin(phases) * scale])


def distil(
    features: Matrix, targets: np.ndarray, decisions: np.ndarray, num_known: int
) -> tuple[Student, np.ndarray]:
    """A student of the teacher's `targets` (rows × outputs) and `decisions` (an output per row).

    Also returns each row's class as a student that never saw the row gives it; -1 if none did.
    """
    wanted = (targets + np.eye(targets.shape[1], dtype=np.float32)[decisions]) / 2
    trials = [(s, *_checked(s, features, wanted)) for s in _untrained(features)]
    student, rows, scores = min(trials, key=lambda t: np.square(t[2] - wanted[t[1]]).sum())

    sharpnesses = np.geomspace(1, 60, 40, dtype=np.float32)
    fits = [(targets[rows] * np.log(_softmax(s * scores) + 1e-6)).sum() for s in sharpnesses]
    sharpness, tilt = sharpnesses[np.argmax(fits)], np.zeros(targets.shape[1], np.float32)
    flagged = (decisions[rows] >= num_known).mean()
    if 0 < flagged < 1:  # flag as many rows as the teacher does
        outputs = _softmax(sharpness * scores) + 1e-30
        margins = np.log(outputs[:, :num_known].max(axis=1) / outputs[:, num_known:].sum(axis=1))
        tilt[num_known:] = np.quantile(margins, flagged)
    checked = np.full(len(targets), -1)
    checked[rows] = by_class(_softmax(sharpness * scores + tilt), num_known).argmax(axis=1)

    weights, offsets = _ridge(student._inputs(features), wanted)
    student = replace(student, weights=sharpness * weights, offsets=sharpness * offsets + tilt)
    return student, checked


def by_class(outputs: np.ndarray, num_known: int) -> np.ndarray:
    """The outputs with the parts of `unknown`, if there are any, added up."""
    return np.add.reduceat(outputs, np.arange(min(num_known + 1, outputs.shape[1])), axis=1)


def _untrained(features: Matrix) -> Iterator[Student]:
    nothing = np.empty(0, np.float32)
    if sp.issparse(features):
        yield Student(nothing, nothing, None, None)
        if features.shape[1] > _NARROW:
            return
    columns = dense(features)
    centre, spread = columns.mean(axis=0), float(np.sqrt(columns.var(axis=0).sum())) or 1.0
    waves = np.random.default_rng(0).standard_normal((len(centre), _WAVES), np.float32)
    for frequency in _FREQUENCIES:
        yield Student(nothing, nothing, waves * np.float32(frequency), centre, spread)


def _checked(
    student: Student, features: Matrix, wanted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Some rows, and their scores from a fit to the other rows."""
    inputs, order = student._inputs(features), np.random.default_rng(0).permutation(len(wanted))
    folds = np.array_split(order, min(_FOLDS, len(order)))
    folds = folds[: -(-_ENOUGH_CHECKED // len(folds[0]))]
    scores = []
    for fold in folds:
        others = np.setdiff1d(order, fold)
        weights, offsets = _ridge(inputs[others], wanted[others])
        scores.append(inputs[fold] @ weights + offsets)
    return np.concatenate(folds), np.vstack(scores)


def _ridge(inputs: Matrix, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By conjugate gradients, for all outputs at once; scikit-learn would take them one by one."""
    offsets = wanted.mean(axis=0)
    ridge = np.float32(_RIDGE * (inputs * inputs).sum() / len(wanted))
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


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
