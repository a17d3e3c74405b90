"""What methods share that train a new classifier on the last one's confident predictions."""

import math
from collections.abc import Iterator

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.nn.training import snapshot
from srnc_exp.task import Labelled


def by_confidence(probabilities: np.ndarray, labelled: Labelled) -> np.ndarray:
    """The nodes outside `labelled`, the surest first."""
    others = np.setdiff1d(np.arange(len(probabilities)), labelled.nodes)
    return others[np.argsort(-probabilities[others].max(axis=1), kind="stable")]


def with_guesses(labelled: Labelled, nodes: np.ndarray, probabilities: np.ndarray) -> Labelled:
    """`labelled`, and `nodes` with their predicted classes."""
    labels = np.r_[labelled.labels, probabilities[nodes].argmax(axis=1)]
    nodes = np.r_[labelled.nodes, nodes]
    order = np.argsort(nodes)
    return Labelled(nodes[order], labels[order])


def keep_best_round(model: Classifier, scores: Iterator[float]) -> None:
    """Run the rounds, and leave the network of the best; of the last, if the scores are NaN."""
    best_score, best_round, best_weights = -math.inf, 0, {}
    for number, score in enumerate(scores, start=1):
        if math.isnan(score) or score > best_score:
            best_score, best_round, best_weights = score, number, snapshot(model.network_)
    model.network_.load_state_dict(best_weights)
    runtime.note("best_round", best_round)
