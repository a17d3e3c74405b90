"""From a model's prediction to what is reported. Runs, saved and exported models all come here."""

from dataclasses import replace

import numpy as np

from srnc_exp.task import Prediction


def final_answer(
    prediction: Prediction, blank: np.ndarray | None, num_known: int, open_set: bool
) -> Prediction:
    """With a column for every class and, under open-set shift, an `unknown_score`.

    `blank` marks the rows with nothing to go by, of which no model may be sure.
    """
    if blank is not None and blank.any():
        prediction = _abstaining(prediction, blank, num_known)
    missing_columns = max(num_known + open_set - prediction.probabilities.shape[1], 0)
    return replace(
        prediction,
        probabilities=np.pad(prediction.probabilities, [(0, 0), (0, missing_columns)]),
        unknown_score=unknown_score(prediction, num_known) if open_set else None,
    )


def unknown_score(prediction: Prediction, num_known: int) -> np.ndarray:
    """Per node, how likely it is to be new: the model's own score, if it has one."""
    if prediction.unknown_score is not None:
        return prediction.unknown_score
    if prediction.probabilities.shape[1] > num_known:
        return prediction.probabilities[:, num_known]
    return 1 - prediction.probabilities.max(axis=1)


def _abstaining(prediction: Prediction, blank: np.ndarray, num_known: int) -> Prediction:
    """Give blank rows even odds and no group, and call them unknown if the model has that word."""
    probabilities, decisions = prediction.probabilities.copy(), prediction.labels.copy()
    width = probabilities.shape[1]
    probabilities[blank] = 1 / width
    if width > num_known:
        decisions[blank] = num_known
    clusters = None if prediction.clusters is None else np.where(blank, -1, prediction.clusters)
    return replace(prediction, probabilities=probabilities, decisions=decisions, clusters=clusters)
