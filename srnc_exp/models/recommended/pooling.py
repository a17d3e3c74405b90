"""A weighted product of the members' opinions, fitted to held-out labels by maximum likelihood.

That one fit chooses among the views and calibrates the confidences.
"""

from typing import NamedTuple

import numpy as np
import scipy  # which imports `optimize` on first use, so that `predict` starts sooner

from srnc_exp.models.doubt import STANDARD_ERRORS
from srnc_exp.models.recommended.probabilities import excess_odds, odds_of_unknown, softmax

_WEIGHT_PENALTY = 5.0  # towards equal weights
_OFFSET_PENALTY = 2.0  # towards equal offsets
_DOUBT = 3.0  # imagined known nodes that stand against any share of unknown ones
_PLAINLY_KNOWN, _LIKELY_KNOWN = -3.0, -1.0  # log-odds of unknown: of all classes, and of each


class Evidence(NamedTuple):
    """Opinions are log-probabilities: members × nodes × classes."""

    held_out: np.ndarray  # opinions of labelled nodes, from members that were not trained on them
    labels: np.ndarray
    crowd: np.ndarray  # opinions of a sample of the nodes without a training label
    num_screened: int  # the last held-out nodes, which have a label only as their class is known


class Pool(NamedTuple):
    weights: np.ndarray  # members
    offsets: np.ndarray  # classes

    def logits(self, opinions: np.ndarray) -> np.ndarray:
        return np.tensordot(self.weights, opinions, 1) + self.offsets

    def probabilities(self, opinions: np.ndarray) -> np.ndarray:
        return softmax(self.logits(opinions))


def fit_pool(evidence: Evidence) -> Pool:
    """A screened node's likelihood is p(label | node) / p(label), the divisor being the crowd's.

    So calling unknown a region that holds many nodes and no held-out label raises the likelihood,
    and new classes can be found without one label of them. How eagerly each class was labelled
    does not matter.
    """
    held_out, labels, crowd, num_screened = evidence
    num_members, num_nodes, num_classes = held_out.shape
    equal = np.full(num_members, 1 / num_members)
    targets = np.eye(num_classes, dtype=np.float32)[labels]
    # With no unknown label, nothing is assumed of how common unknown is but `_DOUBT`.
    penalised = num_classes - (num_screened == num_nodes > 0)

    counts = targets[num_nodes - num_screened :].sum(axis=0)
    # Screened labels say less about the members than labels of unknown nodes do.
    firmness = _WEIGHT_PENALTY * (10 if num_screened == num_nodes else 1)
    doubt = min(_DOUBT, num_screened / 4)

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
        value += firmness * stray @ stray + _OFFSET_PENALTY * tilt @ tilt
        slope = 2 * np.r_[firmness * stray, _OFFSET_PENALTY * tilt]
        slope += gradient(held_out, predicted - targets)
        if num_screened:
            predicted = pool.probabilities(crowd)
            shares = predicted.mean(axis=0, dtype=float)
            known = shares[:-1].sum()
            value += counts @ np.log(shares) - doubt * np.log(known)
            pull = counts / shares
            pull[:-1] -= doubt / known
            pull = (pull / len(predicted)).astype(np.float32)
            slope += gradient(crowd, predicted * (pull - (predicted @ pull)[:, None]))
        return value / (num_nodes + 1), slope / (num_nodes + 1)

    start = np.r_[equal, np.zeros(num_classes)]
    bounds = [(0, None)] * num_members + [(-12, 12)] * num_classes
    found = scipy.optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 40}
    )
    pool = unpack(found.x)
    if num_screened:
        _make_plainly_known(pool, held_out[:, -num_screened:], labels[-num_screened:])
    return pool


def _make_plainly_known(pool: Pool, opinions: np.ndarray, labels: np.ndarray) -> None:
    """Screened labels fit as well if all nodes, or all of one class, are somewhat unknown."""
    pool.offsets[-1] -= excess_odds(odds_of_unknown(pool.logits(opinions)), _PLAINLY_KNOWN)
    odds = odds_of_unknown(pool.logits(opinions))
    for label in np.unique(labels):
        pool.offsets[label] += excess_odds(odds[labels == label], _LIKELY_KNOWN, STANDARD_ERRORS)
