"""One score of novelty from several signs, fitted without a label of any new class."""

from typing import NamedTuple

import numpy as np
import scipy  # which imports `optimize` on first use, so that `predict` starts sooner
from scipy.special import expit

_PENALTY = 2.0  # on the weights of the standardised signs
_DOUBT = 1.0  # imagined known nodes that stand against any share of unknown ones


class Witnesses(NamedTuple):
    """Nodes as seen by models that had no label for them."""

    signs: np.ndarray  # nodes × signs; higher is more novel
    classes: np.ndarray  # nodes × known classes: the probabilities if the node is not new


def fit_score(
    held_out: Witnesses, labels: np.ndarray, crowd: Witnesses, num_screened: int
) -> tuple[np.ndarray, float]:
    """Weights and an offset that turn signs into the log-odds of being new.

    The last `num_screened` held-out nodes have a label only because their class is known. With
    k(x) the chance that x is not new, such a node of class y has the likelihood k(x) / E[k | y],
    the mean being the crowd's. So it pays to call new a region that holds many nodes of the crowd
    and few labels, whatever share of each class is labelled. The other nodes may be new, and have
    the likelihood of logistic regression.
    """
    centre, spread = crowd.signs.mean(axis=0), crowd.signs.std(axis=0).clip(1e-3)
    ours, theirs = (
        np.c_[(w.signs - centre) / spread, np.ones(len(w.signs))] for w in (held_out, crowd)
    )
    num_known = crowd.classes.shape[1]
    is_new = labels == num_known
    counts = np.bincount(labels[len(labels) - num_screened :], minlength=num_known)
    membership = crowd.classes / crowd.classes.sum(axis=0, dtype=float)
    # The first sign, the committee's, is expected to count as much as all the others.
    expected = np.r_[1, np.full(len(centre) - 1, 1 / (len(centre) - 1))]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        scores, known = ours @ flat, expit(-theirs @ flat) + 1e-12
        value = np.logaddexp(0, np.where(is_new, -scores, scores)).sum()
        slope = (expit(scores) - is_new) @ ours
        usual = known @ membership
        value += counts @ np.log(usual) - _DOUBT * np.log(known.mean())
        pull = membership @ (counts / usual) - _DOUBT / known.sum()
        slope -= (pull * known * (1 - known)) @ theirs
        stray = np.r_[flat[:-1] - expected, 0]
        return value + _PENALTY / 2 * stray @ stray, slope + _PENALTY * stray

    # The floor keeps a ranking where the labels give no sign of any new class.
    bounds = [*((weight / 2, None) for weight in expected), (-20, 20)]
    found = scipy.optimize.minimize(
        loss, np.r_[expected, -2], jac=True, method="L-BFGS-B", bounds=bounds
    ).x
    weights = found[:-1] / spread
    return weights, float(found[-1] - weights @ centre)
