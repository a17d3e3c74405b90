"""Choosing, on validation, how novel a node must look to be called `unknown`."""

import numpy as np

from srnc_exp.task import Task

_STANDARD_ERRORS = 3.0
_USUAL_FALSE_ALARMS = 0.05
_FEW, _ENOUGH = 100, 200  # held-out nodes, between which the estimate takes over from that rate
_TYPICAL_KNOWN_SHARE = 0.65  # at which the estimated accuracies of two scores are compared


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


def estimated_best_cut(
    known: np.ndarray,
    is_right: np.ndarray,
    unlabelled: np.ndarray,
    false_alarms: float,
    most_flagged: float = 1.0,
) -> tuple[float, float]:
    """As `best_cut`, from the novelty of held-out known nodes and of unlabelled nodes.

    The flags that known nodes cannot account for are taken to be right. At most the share
    `false_alarms` of the known nodes is flagged, and `most_flagged` of the unlabelled.
    """
    order = np.argsort(known, kind="stable")
    cuts = known[order].astype(np.float64) + 1e-4
    num_kept = known[order].searchsorted(cuts, "right")
    kept, kept_right = num_kept / len(known), np.cumsum(is_right[order])[num_kept - 1] / len(known)
    count = max(len(unlabelled), 1)
    flagged = (len(unlabelled) - np.sort(unlabelled).searchsorted(cuts)) / count
    middle = len(known) // 2  # few new nodes look as familiar as the more familiar half
    known_share = min(1.0, (1 - flagged[middle]) / kept[middle] * (1 + len(known) ** -0.5))
    flagged = flagged.clip(max=most_flagged)
    # The best of many cuts and episodes is taken, so chance alone would make some flags look right.
    both = (flagged + 1 - kept) / 2
    by_chance = _STANDARD_ERRORS * np.sqrt(both * (1 - both) * (1 / len(known) + 1 / count))

    def accuracy(share: float) -> np.ndarray:
        return share * kept_right + np.maximum(flagged - share * (1 - kept) - by_chance, 0)

    # Few labels miss parts of their classes, which the estimate would take for new ones.
    least, most = (
        min(float(np.interp(len(known), [_FEW, _ENOUGH], [_USUAL_FALSE_ALARMS, end])), false_alarms)
        for end in (0, false_alarms)
    )
    rates = 1 - kept
    is_allowed = (rates <= most) & (rates >= rates[rates <= least].max())
    allowed = np.where(is_allowed, accuracy(known_share), -np.inf)
    best = len(cuts) - 1 - int(allowed[::-1].argmax())
    lowest = np.quantile(unlabelled, 1 - most_flagged) + 1e-4 if most_flagged < 1 else -np.inf
    # A score that sees nothing new puts the known share at 1, which would flatter its accuracy.
    return float(max(cuts[best], lowest)), float(accuracy(_TYPICAL_KNOWN_SHARE)[best])


def false_alarm_cut(known_novelty: np.ndarray, false_alarms: float) -> float:
    """The lowest cut that flags at most the share `false_alarms` of these known nodes."""
    return float(np.quantile(known_novelty, 1 - false_alarms, method="higher"))


def pick_cut(novelty: np.ndarray, predicted: np.ndarray, task: Task, false_alarms: float) -> float:
    """The best cut for the validation nodes or, if all are known, one that flags few of them."""
    if task.validates_unknown:
        return best_cut(novelty, predicted, task.val.labels, task.unknown)[0]
    return false_alarm_cut(novelty, false_alarms)
