"""Small operations on nodes × classes arrays of logits and probabilities."""

import numpy as np
from scipy.special import chdtri, logsumexp

_LEVEL = 0.01  # of the test that class shares have changed


def softmax(logits: np.ndarray) -> np.ndarray:
    # Classes first: NumPy reduces a few long rows many times faster than many short ones.
    values = np.array(logits.T, order="C")
    values -= values.max(axis=0)
    np.exp(values.clip(-60, out=values), out=values)
    values /= values.sum(axis=0)
    return values.T


def odds_of_unknown(logits: np.ndarray) -> np.ndarray:
    return logits[:, -1] - logsumexp(logits[:, :-1], axis=1)


def excess_odds(known_odds: np.ndarray, limit: float, standard_errors: float = 0) -> float:
    """By how much the log-odds of unknown are too high, judged by nodes of known classes.

    The most familiar quarter of them, less some `standard_errors`, must lie under the `limit`.
    """
    share = 0.25 - standard_errors * np.sqrt(0.25 * 0.75 / len(known_odds))
    return max(float(np.quantile(known_odds, share)) - limit, 0) if share > 0 else 0


def balancing_offsets(logits: np.ndarray, shares: np.ndarray | None) -> np.ndarray:
    """What to add to each class's logit for it to get its share of the nodes (Sinkhorn)."""
    factors = np.ones(logits.shape[1], np.float32)
    if shares is not None and len(logits):
        odds = softmax(logits)
        for _ in range(10):
            factors = shares * len(odds) / (odds.T @ (1 / (odds @ factors)))
            factors = (factors / factors.max()).clip(1e-10)
    return np.log(factors)


def label_shift(held_out: np.ndarray, queries: np.ndarray, steps: int) -> np.ndarray:
    """Logit offsets for a change in class shares from the held-out nodes to the queries.

    Both are predicted probabilities. These are the first steps of the EM of Saerens et al.; run to
    its end, it can hand a rare class every node whose features have drifted. The offsets are zero
    unless the change is more than sampling would give.
    """
    num_classes = held_out.shape[1]
    ratios = np.ones(num_classes, np.float32)
    if not len(held_out) or not len(queries):
        return np.log(ratios)
    before, after = held_out.mean(axis=0), queries.mean(axis=0)
    noise = (queries.var(axis=0) + 1e-4) * (1 / len(held_out) + 1 / len(queries))
    if ((after - before) ** 2 / noise).max() > chdtri(1, _LEVEL / num_classes):
        for _ in range(steps):
            after = ratios * (queries.T @ (1 / (queries @ ratios))) / len(queries)
            ratios = (after + 0.02) / (before + 0.02)
    return np.log(ratios)
