"""Spherical mixtures: a component for each known class, and free ones that look for new classes."""

import numpy as np

from srnc_exp.models.recommended.heads import Head
from srnc_exp.numerics.scaling import unit_rows

FREE_COMPONENTS = (1, 2, 3, 4, 6, 8)  # one mixture for each, as the number of new classes is open
_CONCENTRATION = 15.0  # of every component: a logit is this times a cosine
_STEPS = 12  # of EM
_ANCHORING = 0.6  # the labelled nodes' part in a known class's mean
_MOST_NODES = 3000  # that a mixture is fitted to; a bound on cost
_VARIANT = 0.5  # of the usual cosine distance from a known class to its nearest
_BENEFIT_OF_DOUBT = 3.0  # labels


def free_components(num_known: int) -> list[int]:
    """One count for each mixture. Large mixtures cost more and vary less, so there are fewer."""
    scale = max(1, num_known / 8)
    counts = FREE_COMPONENTS if scale <= 2 else FREE_COMPONENTS[2::2]
    return [round(count * scale) for count in counts]


def mixture_heads(
    points: np.ndarray,
    labelled: np.ndarray,
    targets: np.ndarray,
    shares: np.ndarray | None,
    rng: np.random.Generator,
) -> list[Head]:
    """Fit each mixture by EM. The free components together are the last class, unknown.

    `targets` is one-hot over the known classes and unknown. `shares`, if given, is the part of the
    unlabelled nodes that each of those must get; it stops free components eating a broad class.
    """
    num_known = targets.shape[1] - 1
    anchors = unit_rows(targets[:, :num_known].T @ points[labelled])
    others = np.setdiff1d(np.arange(len(points)), labelled)
    sample = points[rng.permutation(others)[:_MOST_NODES]] if len(others) else points
    remoteness = (1 - (anchors @ sample.T).max(axis=0)).clip(1e-3).astype(float) ** 4

    heads = []
    for num_free in free_components(num_known):
        seeds = rng.choice(len(sample), num_free, p=remoteness / remoteness.sum())
        owners = np.arange(num_known + num_free).clip(max=num_known)
        means, priors = _expectation_maximisation(sample, anchors, sample[seeds], owners, shares)
        apart = np.eye(len(means), dtype=np.float32)
        head = Head(np.ascontiguousarray(_CONCENTRATION * means.T), np.log(priors), apart)
        heads.append(_reclaimed(head, sample, points[labelled], targets[:, :num_known]))
    return heads


def _expectation_maximisation(
    sample: np.ndarray,
    anchors: np.ndarray,
    seeds: np.ndarray,
    owners: np.ndarray,
    shares: np.ndarray | None,
) -> tuple[np.ndarray, np.ndarray]:
    means, known = np.vstack([anchors, seeds]), slice(len(anchors))
    priors = np.ones(len(means), np.float32)
    columns = np.ascontiguousarray(sample.T)
    for _ in range(_STEPS):
        likelihoods = (_CONCENTRATION * means) @ columns  # components × nodes
        np.exp(likelihoods, out=likelihoods)
        if shares is not None:
            for _ in range(2):
                sizes = priors * (likelihoods @ (1 / (priors @ likelihoods))) / len(sample)
                priors *= (shares / np.bincount(owners, sizes))[owners]
                priors = (priors / priors.max()).clip(1e-10)
        likelihoods /= priors @ likelihoods
        means = unit_rows(likelihoods @ sample)
        means[known] = unit_rows(_ANCHORING * anchors + (1 - _ANCHORING) * means[known])
    return means, priors


def variants(centres: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Centres × known classes: is it far nearer to the class than classes are to their nearest?"""
    apart = 1 - (known @ known.T - 2 * np.eye(len(known))).max(axis=1)
    return 1 - centres @ known.T < _VARIANT * np.median(apart)


def _reclaimed(head: Head, sample: np.ndarray, labelled: np.ndarray, targets: np.ndarray) -> Head:
    """Give the components their classes.

    A free component is unknown, except that it belongs to a known class as far as that class's
    labels are as dense in it as in the class's own component. A variant of the class belongs to
    it until enough of the labels that it should hold are missing.
    """
    num_known, means = targets.shape[1], head.weights.T / _CONCENTRATION
    sizes = head.probabilities(sample).mean(axis=0) + 1e-6
    found = head.probabilities(labelled).T @ targets
    expected = np.outer(sizes, found.diagonal() / sizes[:num_known])
    imagined = _BENEFIT_OF_DOUBT * variants(means, means[:num_known]).astype(np.float32)
    claims = (found + imagined) / (expected + imagined + 1e-6)
    claims[:num_known] = np.eye(num_known)
    claims /= claims.sum(axis=1, keepdims=True).clip(1)
    return head._replace(classes=np.c_[claims, (1 - claims.sum(axis=1)).clip(0)])
