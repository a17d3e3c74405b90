"""Accuracy on the nodes that neither train nor validate, estimated without their labels."""

from typing import NamedTuple

import numpy as np

from srnc_exp.task import NodePredictions

_STANDARD_ERRORS = 1.96
_OPTIMISM = 0.4  # standard errors, since validation also chose the epoch and the threshold
_BELOW, _ABOVE = 0.05, 0.02  # margins for what a shift does that no estimate sees
_MOST_LOSS = 1.3  # times the estimated one
# With no validation label: the shares of the estimated lead over guessing that are likely to hold.
_LEAD_KEPT = (0.45, 0.75, 1.0)


class Interval(NamedTuple):
    low: float
    mean: float
    high: float


def expected_accuracy(
    nodes: NodePredictions, validation_is_biased: bool, hides_new_classes: bool
) -> dict[str, float] | None:
    """`hides_new_classes`: the other nodes may be of classes of which validation has none."""
    val, train = nodes.split == "val", nodes.split == "train"
    rest = ~val & ~train & (nodes.predictions >= 0)
    if not rest.any():
        return None
    if not val.any():
        interval = _from_training(nodes, train, rest)
    elif hides_new_classes:
        interval = _with_new_classes(nodes, val, rest)
    elif validation_is_biased:
        interval = _under_shift(nodes, val, rest)
    else:
        interval = _sampled(nodes, val, rest)
    low, mean, high = (round(float(np.clip(value, 0, 1)), 4) for value in interval)
    return {"mean": mean, "low": min(low, mean), "high": max(high, mean)}


def _sampled(nodes: NodePredictions, held: np.ndarray, rest: np.ndarray) -> Interval:
    """Wilson's interval. A few nodes' accuracy varies too, so the rest add to its width."""
    accuracy = _accuracy(nodes, held)
    pull = _STANDARD_ERRORS**2 * (1 / held.sum() + 1 / rest.sum())
    fair = max(accuracy - _OPTIMISM * np.sqrt(accuracy * (1 - accuracy) / held.sum()), 0)
    centre = (fair + pull / 2) / (1 + pull)
    reach = np.sqrt(pull * fair * (1 - fair) + pull**2 / 4) / (1 + pull)
    return Interval(centre - reach, accuracy, centre + reach)


def _under_shift(nodes: NodePredictions, held: np.ndarray, rest: np.ndarray) -> Interval:
    """Accuracy is taken to fall as far as confidence does (Guillory et al., 2021)."""
    low, mean, high = _sampled(nodes, held, rest)
    loss = _lost_confidence(nodes, held, rest)
    # Confidence can also fall while accuracy does not, as on nodes with few neighbours.
    lowest = low - _MOST_LOSS * max(loss, 0) - _BELOW
    return Interval(lowest, mean - loss, high - min(loss, 0) + _ABOVE)


def _with_new_classes(nodes: NodePredictions, held: np.ndarray, rest: np.ndarray) -> Interval:
    """Known nodes are counted by the familiar ones. Flags beyond their false alarms are right."""
    low, accuracy, high = _sampled(nodes, held, rest)
    novelty = -nodes.confidence if nodes.unknown_score is None else nodes.unknown_score
    is_familiar = novelty <= np.median(novelty[held])
    known = min(1.0, is_familiar[rest].mean() / is_familiar[held].mean())
    is_flagged = nodes.predictions == len(nodes.class_names) - 1
    found = np.clip(is_flagged[rest].mean() - known * is_flagged[held].mean(), 0, 1 - known)
    mean, missed = known * accuracy + found, 1 - known - found
    below = accuracy - low + _BELOW + missed  # a score that misses new nodes also undercounts them
    # A few nodes seem to be missed by chance alone.
    above = high - accuracy + min(missed, _STANDARD_ERRORS * known / np.sqrt(held.sum()))
    return Interval(mean - below, mean, mean + above)


def _from_training(nodes: NodePredictions, train: np.ndarray, rest: np.ndarray) -> Interval:
    """Training labels flatter the model, so little more than an upper bound can be had."""
    guessing = 1 / len(nodes.class_names)
    lead = max(_accuracy(nodes, train) - _lost_confidence(nodes, train, rest) - guessing, 0)
    return Interval(*(guessing + share * lead for share in _LEAD_KEPT))


def _accuracy(nodes: NodePredictions, among: np.ndarray) -> float:
    return float((nodes.predictions == nodes.labels)[among].mean())


def _lost_confidence(nodes: NodePredictions, held: np.ndarray, rest: np.ndarray) -> float:
    confidence = nodes.confidence
    return float(confidence[held].mean() - confidence[rest].mean())
