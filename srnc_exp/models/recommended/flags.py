"""Which nodes to flag: conformal p-values from labelled nodes that were held out."""

from typing import NamedTuple

import numpy as np

from srnc_exp.store.fitted import Fitted

UNVOUCHED = 0.05  # the most of the crowd that is flagged when the p-values cannot be trusted
FEWEST_LABELS = 20  # with fewer, the most novel label is too low a bar
_ALWAYS_SHOWN = 0.02  # the false-alarm rate at which a class too small to prove itself surfaces
_MOSTLY_RIGHT = 0.5  # the bound on wrong flags when the user sets none


class Judged(NamedTuple):
    odds: np.ndarray  # the log-odds that each node is new
    classes: np.ndarray  # nodes × known classes: the probabilities if it is not

    @property
    def scores(self) -> np.ndarray:
        """Above 0 where unknown is likelier than any one known class."""
        return self.odds - np.log(self.classes.max(axis=1))

    def of(self, nodes: np.ndarray) -> "Judged":
        return Judged(self.odds[nodes], self.classes[nodes])


class Calibration(Fitted):
    """p(x) = (w(x) + Σ w(i) [s(i) ≥ s(x)]) / (w(x) + Σ w(i)), over held-out known nodes i.

    The weight w of a node is its class's share of the crowd over that class's share of the labels,
    so that a thinly labelled class counts by its size.
    """

    def fit(self, known: Judged, labels: np.ndarray, crowd: Judged, trusted: bool) -> None:
        """`trusted`: nothing was found that breaks the p-values."""
        counts = np.bincount(labels, minlength=crowd.classes.shape[1])
        # An imagined label keeps chance differences between small counts from mattering.
        self.weights_ = (len(labels) * crowd.classes.mean(axis=0) + 1) / (counts + 1)
        order = np.argsort(-known.scores)
        self.known_ = known.scores[order]
        self.as_high_ = np.r_[0, self.weights_[labels[order]].cumsum()]
        self.crowd_ = np.sort(self.p_values(crowd))
        self.floor_ = None if trusted else float(np.quantile(crowd.scores, 1 - UNVOUCHED))

    def p_values(self, nodes: Judged) -> np.ndarray:
        """The chance that a node of a known class scores as high."""
        own = self.weights_[nodes.classes.argmax(axis=1)]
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
        likely = (scores > 0) & (p_values <= self._level(_MOSTLY_RIGHT / self.known_share()))
        flagged = likely | (p_values <= _ALWAYS_SHOWN)
        return flagged if self.floor_ is None else flagged & (scores > self.floor_)

    def known_share(self) -> float:
        """Storey's estimate: half of the known nodes have a p-value over ½, and few new ones."""
        return min(1.0, 2 * (1 + float((self.crowd_ > 0.5).sum())) / len(self.crowd_))

    def _level(self, false_discoveries: float) -> float:
        """The largest p-value that Benjamini and Hochberg's rule flags in the crowd, or 0."""
        flagged_share = np.arange(1, len(self.crowd_) + 1) / len(self.crowd_)
        return float(self.crowd_[self.crowd_ <= false_discoveries * flagged_share].max(initial=0))
