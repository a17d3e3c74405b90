"""The credit for changes on the target that held-out labels cannot see. It reads no target label.

unseen = share of the target relabelled − 1.5 × share of held-out nodes relabelled, or 0
trust  = 1 − (share of the surest quarter of the target relabelled / 0.4)²
"""

import numpy as np

CREDIT = 0.4  # the share of unseen changes that count as gains; set by trial
_REACH = 1.5  # held-out nodes speak for this many times the share of changes that they contain
_SUREST = 0.25  # the share of the target on which the first classifier is taken to be sure
_TOO_MANY = 0.4  # of those nodes: beliefs that relabel more earn a penalty, not a credit


def surest(beliefs: np.ndarray) -> np.ndarray:
    return np.argsort(-beliefs.max(axis=1))[: round(_SUREST * len(beliefs))]


def trust(surest_relabelled: np.ndarray) -> float:
    """1 if the surest nodes are left alone, and below 0 if too many are overturned."""
    return 1 - (share(surest_relabelled) / _TOO_MANY) ** 2


def unseen(
    held_relabelled: np.ndarray, target_relabelled: np.ndarray, held_weight: float = 1.0
) -> float:
    return max(share(target_relabelled) - _REACH * held_weight * share(held_relabelled), 0)


def share(marks: np.ndarray) -> float:
    return float(marks.sum() / max(len(marks), 1))
