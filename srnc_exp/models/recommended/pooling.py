"""A weighted product of the members' opinions, fitted to held-out labels by maximum likelihood.

That one fit chooses among the views, sets the cut for `unknown` and calibrates the confidences.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from srnc_exp.models.recommended.probabilities import softmax

_WEIGHT_PENALTY = 5.0  # towards equal weights
_OFFSET_PENALTY = 2.0
_DOUBT = 3.0  # imagined known nodes that stand against any share of unknown ones


class Evidence(NamedTuple):
    """Opinions are log-probabilities: members × nodes × classes."""

    held_out: np.ndarray  # opinions of labelled nodes that no member was trained on
    labels: np.ndarray
    crowd: np.ndarray  # opinions of a sample of the nodes without a training label
    num_screened: int  # held-out nodes that got a label only because their class is known


class Pool(NamedTuple):
    weights: np.ndarray  # members
    offsets: np.ndarray  # classes

    def logits(self, opinions: np.ndarray) -> np.ndarray:
        return np.tensordot(self.weights, opinions, 1) + self.offsets

    def probabilities(self, opinions: np.ndarray) -> np.ndarray:
        return softmax(self.logits(opinions))


def fit_pool(evidence: Evidence) -> Pool:
    """A screened node's likelihood is p(label | node) / p(known), p(known) being the crowd's mean.

    So calling unknown a region that holds many nodes and no held-out label raises the likelihood,
    and the share of new classes can be learned without one label of them.
    """
    held_out, labels, crowd, num_screened = evidence
    num_members, num_nodes, num_classes = held_out.shape
    equal = np.full(num_members, 1 / num_members)
    targets = np.eye(num_classes, dtype=np.float32)[labels]
    # With no unknown label, nothing is assumed of how common unknown is but `_DOUBT`.
    penalised = num_classes - (num_screened == num_nodes > 0)

    def unpack(flat: np.ndarray) -> Pool:
        return Pool(*np.split(flat.astype(np.float32), [num_members]))

    def gradient(opinions: np.ndarray, by_logit: np.ndarray) -> np.ndarray:
        return np.r_[np.tensordot(opinions, by_logit, 2), by_logit.sum(axis=0)]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        pool = unpack(flat)
        predicted = pool.probabilities(held_out)
        value = -np.log(predicted[np.arange(num_nodes), labels]).sum(dtype=float)
        stray, tilt = pool.weights - equal, np.zeros(num_classes)
        tilt[:penalised] = pool.offsets[:penalised] - pool.offsets[:penalised].mean()
        value += _WEIGHT_PENALTY * stray @ stray + _OFFSET_PENALTY * tilt @ tilt
        slope = 2 * np.r_[_WEIGHT_PENALTY * stray, _OFFSET_PENALTY * tilt]
        slope += gradient(held_out, predicted - targets)
        if num_screened:
            predicted = pool.probabilities(crowd)
            unknown = predicted[:, -1:].copy()
            known = float(predicted[:, :-1].sum(dtype=float)) / len(unknown)
            count = num_screened - min(_DOUBT, num_screened / 4)
            predicted[:, -1] = -predicted[:, :-1].sum(axis=1)
            value += count * np.log(known)
            slope += count / known / len(unknown) * gradient(crowd, predicted * unknown)
        return value / (num_nodes + 1), slope / (num_nodes + 1)

    start = np.r_[equal, np.zeros(num_classes)]
    bounds = [(0, None)] * num_members + [(-12, 12)] * num_classes
    found = minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 40}
    )
    return unpack(found.x)


def novelty_evidence(pool: Pool, evidence: Evidence) -> float:
    """The log-likelihood ratio of the held-out nodes, with new classes against without.

    It is conditional on each node's class, so labelling some classes more eagerly than others does
    not look like novelty.
    """

    def likelihood(classes: slice) -> float:
        held_out = softmax(pool.logits(evidence.held_out)[:, classes])
        shares = softmax(pool.logits(evidence.crowd)[:, classes]).mean(axis=0)
        labels = evidence.labels
        return float(np.log(held_out[np.arange(len(labels)), labels] / shares[labels]).sum())

    return likelihood(slice(None)) - likelihood(slice(-1))


def cautious(pool: Pool, evidence: Evidence, false_alarms: float) -> Pool:
    """Lower unknown until it takes at most the share `false_alarms` of the held-out nodes."""
    logits = pool.logits(evidence.held_out)
    margins = logits[:, -1] - logits[:, :-1].max(axis=1)
    offsets = pool.offsets.copy()
    if len(margins):
        offsets[-1] -= max(0, np.quantile(margins, 1 - false_alarms, method="higher") + 1)
    return Pool(pool.weights, offsets)
