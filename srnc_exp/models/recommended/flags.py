"""Which nodes to flag: conformal p-values from labelled nodes that were held out."""

from typing import NamedTuple

import numpy as np

from srnc_exp.models.doubt import most_flagged
from srnc_exp.store.fitted import Fitted

FEWEST_LABELS = 20  # with fewer, the most novel label is too low a bar
_CAUTION = 2.0  # further times that a thinly labelled class counts against its own nodes
_ALWAYS_SHOWN = 0.02  # the false-alarm rate at which a class too small to prove itself surfaces
# Bounds on wrong flags when the user sets none. One bound alone allows all flags or none.
_MOSTLY_RIGHT = np.linspace(0.4, 0.7, 7)
# Labels of known classes alone understate the odds of new, so a score just under 0 is flagged too,
# up to this false-alarm rate.
_BORDERLINE, _AFFORDABLE = -1.0, 0.075


class Judged(NamedTuple):
    odds: np.ndarray  # the log-odds that each node is new
    classes: np.ndarray  # nodes × known classes: the probabilities if it is not

    @property
    def scores(self) -> np.ndarray:
        """Above 0 where unknown is likelier than any one known class."""
        return self.odds - np.log(self.classes.max(axis=1))

    def of(self, nodes: np.ndarray) -> "Judged":
        return Judged(self.odds[nodes], self.classes[nodes])


def class_weights(labels: np.ndarray, crowd: np.ndarray) -> np.ndarray:
    """Each class's share of the `crowd` (by EM on its probabilities) over its share of the labels.

    So a thinly labelled class counts by its size. The median label has the ratio 1, and one within
    2 of that is taken for 1: chance gives as much, and so does a new class nearby.
    """
    counts, ratios = np.bincount(labels, minlength=crowd.shape[1]), np.ones(crowd.shape[1])
    for _ in range(5):
        shares = ratios * (crowd.T @ (1 / (crowd @ ratios))) / len(crowd)
        ratios = (len(labels) * shares + 1) / (counts + 1)
    ratios /= np.median(ratios[labels])
    return ratios ** (abs(np.log2(ratios)) - 1).clip(0, 1)


class Calibration(Fitted):
    """p(x) = (w(x) + Σ w(i) [s(i) ≥ s(x)]) / (w(x) + Σ w(i)), over held-out known nodes i.

    The weight w of a node is that of its class: see `class_weights`.
    """

    def fit(self, known: Judged, labels: np.ndarray, weights: np.ndarray, crowd: Judged) -> None:
        self.weights_ = weights
        order = np.argsort(-known.scores)
        self.known_ = known.scores[order]
        self.as_high_ = np.r_[0, self.weights_[labels[order]].cumsum()]
        self.crowd_ = np.sort(self.p_values(crowd))
        levels = [self._level(bound / self.known_share()) for bound in _MOSTLY_RIGHT]
        self.usual_level_ = float(np.mean(levels))
        self.floor_: float | None = None

    def distrust(self, crowd: Judged, doubt: float) -> None:
        self.floor_ = float(np.quantile(crowd.scores, 1 - most_flagged(doubt))) if doubt else None

    def p_values(self, nodes: Judged) -> np.ndarray:
        """The chance that a node of a known class scores as high."""
        # A few labels cannot show how broad their class is, so its nodes count several times.
        own = nodes.classes @ (self.weights_ + _CAUTION * (self.weights_ - 1).clip(0))
        as_high = self.as_high_[np.searchsorted(-self.known_, -nodes.scores, side="right")]
        return (own + as_high) / (own + self.as_high_[-1])

    def flags(
        self, nodes: Judged, false_alarms: float | None, false_discoveries: float | None
    ) -> np.ndarray:
        """Which nodes are flagged. Of two limits the stricter holds."""
        p_values, scores, levels = self.p_values(nodes), nodes.scores, []
        if false_alarms is not None:
            levels.append(false_alarms)
        if false_discoveries is not None:
            levels.append(self._level(false_discoveries))
        if levels:
            return p_values <= min(levels)
        if len(self.known_) < FEWEST_LABELS:
            return scores > (max(0, self.known_[0]) if len(self.known_) else np.inf)
        likely = (scores > 0) | ((scores > _BORDERLINE) & (p_values <= _AFFORDABLE))
        likely &= p_values <= self.usual_level_
        flagged = likely | (p_values <= _ALWAYS_SHOWN)
        return flagged if self.floor_ is None else flagged & (scores > self.floor_)

    def known_share(self) -> float:
        """Storey's estimate: half of the known nodes have a p-value over ½, and few new ones."""
        return min(1.0, 2 * (1 + float((self.crowd_ > 0.5).sum())) / len(self.crowd_))

    def _level(self, false_discoveries: float) -> float:
        """The largest p-value that Benjamini and Hochberg's rule flags in the crowd, or 0."""
        flagged_share = np.arange(1, len(self.crowd_) + 1) / len(self.crowd_)
        return float(self.crowd_[self.crowd_ <= false_discoveries * flagged_share].max(initial=0))
