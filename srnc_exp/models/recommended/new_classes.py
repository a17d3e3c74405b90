"""Grouping the flagged nodes, and counting the new classes on the scale of the known ones."""

from typing import Any

import numpy as np

from srnc_exp.models.recommended.mixture import variants
from srnc_exp.models.recommended.views import View
from srnc_exp.numerics.kmeans import group_sums
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import UNLABELLED, Labelled

_ANCHORING = 0.5  # the labelled nodes' part in a known class's centre
_FEW_CLASSES = 16  # up to which ten hops do not blur a class
_CANDIDATES = 20  # tried for each seed
_FEWEST_NODES = 4  # flagged, in a group
_USEFUL = 0.45  # of the median known class's gain
_DISTINCT = 0.65  # of the gain by the node of a known class that stands well apart


def grouping_view(trust: dict[str, float], num_known: int) -> View:
    """A smooth view: along the edges if the pools trust them, else of the features alone.

    `trust` is the pools' weight on each diffusion. In a noisy view nothing is tight.
    """
    along_edges = sum(trust.get(name, 0) for name in ("two_hops", "deep", "both"))
    smoothest = "deep" if num_known <= _FEW_CLASSES else "both"  # ten hops blur small classes
    wanted = [smoothest] if along_edges > sum(trust.values()) / 3 else []
    name = next(name for name in [*wanted, "similar", "own"] if name in trust)
    return View(name, max(16, 3 * num_known))


def whitening(points: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """A map that shrinks what varies within the known classes, such as a style or a footer."""
    sizes = np.bincount(classes)
    residuals = points - (group_sums(points, classes, len(sizes)) / sizes.clip(1)[:, None])[classes]
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(points))
    # Only what stands out is shrunk, and few nodes say little about many directions.
    usual = 2 * np.median(variances) + variances.sum() / len(points) + 1e-9
    return (axes / np.sqrt(variances + usual)).astype(np.float32)


def seeded(
    points: np.ndarray, centres: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """`count` of the unit `points`, each the one of a few that best fills what is still bare."""
    closeness, seeds = (points @ centres.T).max(axis=1), []
    for _ in range(count):
        odds = (1 - closeness).clip(1e-6).astype(float) ** 2
        tried = rng.choice(len(points), _CANDIDATES, p=odds / odds.sum())
        after = np.maximum(points[tried] @ points.T, closeness)
        best = after.sum(axis=1).argmax()
        closeness = after[best]
        seeds.append(tried[best])
    return points[seeds]


class Groups(Fitted):
    """Spherical k-means with a centre anchored to each known class, and free centres.

    It starts with too many free centres. A centre's gain is the closeness that its nodes would
    lose without it. The free centre of least gain is dropped until each gains about half as
    much as a known class, in all or by the node.
    """

    def fit(
        self,
        points: np.ndarray,
        train: Labelled,
        classes: np.ndarray,
        flagged: np.ndarray,
        chances: np.ndarray,
        count: int | None,
        rng: np.random.Generator,
    ) -> None:
        """Each node has a known class or UNLABELLED, and a chance of being new.

        `count` is that of the new classes, if known.
        """
        is_known = classes != UNLABELLED
        self.metric_ = whitening(points[is_known], classes[is_known])
        points = unit_rows(points @ self.metric_)
        anchors = unit_rows(group_sums(points[train.nodes], train.labels, train.labels.max() + 1))
        num_known, num_flagged = len(anchors), int(flagged.sum())
        self.centres_, self.nearest_known_ = anchors[:0], np.arange(0)
        self.variant_, self.evidence_ = np.zeros(0, bool), np.zeros(0)
        if not num_flagged:
            return
        as_known = num_known * num_flagged / max(len(points) - num_flagged, 1)
        start = min(2 * (count or 0) + round(3 * as_known) + 8, num_flagged // _FEWEST_NODES)
        start = min(max(start, count or 1), num_flagged)
        centres = np.vstack([anchors, seeded(points[flagged], anchors, start, rng)])
        centres = _settled(points, centres, anchors, steps=8)
        needed = _yardstick(points[is_known], classes[is_known])
        while len(centres) > num_known + (count or 1):
            worth = _worth(points, centres, flagged, needed)[num_known:]
            if count is None and worth.min() >= 1:
                break
            centres = np.delete(centres, num_known + worth.argmin(), axis=0)
            centres = _settled(points, centres, anchors, steps=1)
        known, self.centres_ = centres[:num_known], centres[num_known:]

        self.nearest_known_ = (self.centres_ @ known.T).argmax(axis=1)
        self.variant_ = np.array(variants(self.centres_, known).any(axis=1))
        groups, size = (points[flagged] @ self.centres_.T).argmax(axis=1), len(self.centres_)
        sizes = np.bincount(groups, minlength=size)
        self.evidence_ = np.bincount(groups, chances[flagged], size) / (sizes + 1)

    def assign(self, points: np.ndarray) -> np.ndarray:
        if not len(self.centres_):
            return np.zeros(len(points), int)
        return (points @ self.metric_ @ self.centres_.T).argmax(axis=1)

    def details(self, class_names: list[str]) -> dict[int, dict[str, Any]]:
        """By cluster number, which counts on from the known classes."""
        facts = zip(self.evidence_, self.nearest_known_, self.variant_, strict=True)
        return {
            number: {
                "evidence": round(float(evidence), 3),
                "nearest_known": class_names[nearest],
                "variant": bool(variant),
            }
            for number, (evidence, nearest, variant) in enumerate(facts, len(class_names))
        }


def _settled(
    points: np.ndarray, centres: np.ndarray, anchors: np.ndarray, steps: int
) -> np.ndarray:
    known = slice(len(anchors))
    for _ in range(steps):
        centres = unit_rows(group_sums(points, (points @ centres.T).argmax(axis=1), len(centres)))
        centres[known] = unit_rows(_ANCHORING * anchors + (1 - _ANCHORING) * centres[known])
    return centres


def _gains(points: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's centre, and each centre's gain: in all, and by the node."""
    closeness = points @ centres.T
    owners, best = closeness.argmax(axis=1), closeness.max(axis=1)
    closeness[np.arange(len(points)), owners] = -1
    gains = np.bincount(owners, best - closeness.max(axis=1), len(centres))
    return owners, gains, gains / np.bincount(owners, minlength=len(centres)).clip(1)


def _yardstick(points: np.ndarray, classes: np.ndarray) -> tuple[float, float]:
    """The gains that a group needs. Free centres have no part, or many would lower the bar."""
    _, gains, by_node = _gains(points, unit_rows(group_sums(points, classes, classes.max() + 1)))
    usual, distinct = float(np.median(gains)), float(np.quantile(by_node, 0.9))
    return _USEFUL * usual + 1e-9, _DISTINCT * distinct + 1e-9


def _worth(
    points: np.ndarray, centres: np.ndarray, flagged: np.ndarray, needed: tuple[float, float]
) -> np.ndarray:
    """Of each centre; from 1 up it earns its place."""
    owners, gains, by_node = _gains(points, centres)
    sizes, flags = (np.bincount(owners, weights, len(centres)) for weights in (None, flagged))
    worth = np.maximum(gains / needed[0], by_node / needed[1])
    return worth * (flags / np.maximum(_FEWEST_NODES, 0.25 * sizes)).clip(max=1)
