"""Choosing, on validation, how novel a node must look to be called `unknown`."""

import numpy as np

from srnc_exp.task import Task


def best_cut(
    novelty: np.ndarray, predicted: np.ndarray, labels: np.ndarray, unknown: int
) -> tuple[float, float]:
    """The cut above which saying `unknown` gives the best micro-F1, and that micro-F1."""
    order = np.argsort(novelty, kind="stable")
    novelty = novelty[order].astype(np.float64)
    kept_right = np.r_[0, np.cumsum((predicted == labels)[order])]
    flagged_right = (labels == unknown).sum() - np.r_[0, np.cumsum(labels[order] == unknown)]
    hits = kept_right + flagged_right
    hits[1:-1][novelty[1:] == novelty[:-1]] = -1  # no cut can part equal scores
    cuts = np.r_[np.nextafter(novelty[0], -np.inf), (novelty[1:] + novelty[:-1]) / 2, novelty[-1]]
    best = int(hits.argmax())
    return float(cuts[best]), float(hits[best] / len(labels))


def false_alarm_cut(known_novelty: np.ndarray, false_alarms: float) -> float:
    """The lowest cut that flags at most the share `false_alarms` of these known nodes."""
    return float(np.quantile(known_novelty, 1 - false_alarms, method="higher"))


def pick_cut(novelty: np.ndarray, predicted: np.ndarray, task: Task, false_alarms: float) -> float:
    """The best cut for the validation nodes or, if all are known, one that flags few of them."""
    if task.validates_unknown:
        return best_cut(novelty, predicted, task.val.labels, task.unknown)[0]
    return false_alarm_cut(novelty, false_alarms)
