"""From a closed-set classifier and any score of novelty to open-set predictions."""

import numpy as np
from scipy.special import expit

from srnc_exp import runtime
from srnc_exp.models.rejection import pick_cut
from srnc_exp.settings import require_rate
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Prediction, Task


class RejectionRule(Fitted):
    """Says `unknown` above a cut. Its probability is a logistic curve that is 1/2 at the cut."""

    def __init__(self, false_alarms: float = 0.05) -> None:
        require_rate(false_alarms=false_alarms)
        self.false_alarms = false_alarms

    def fit(self, novelty: np.ndarray, known: np.ndarray, task: Task) -> None:
        """From the validation nodes' scores, and their probabilities of the known classes."""
        self.cut_, self.scale_ = np.inf, 1.0
        if not len(task.val):
            message = "No validation label can set a threshold, so no node is called unknown."
            runtime.warn("no_threshold", f"{message} unknown_score still ranks the nodes.")
            return
        self.cut_ = pick_cut(novelty, known.argmax(axis=1), task, self.false_alarms)
        self.scale_ = float(novelty.std()) / 4 or 1.0
        runtime.note("threshold", self.cut_)

    def __call__(self, novelty: np.ndarray, known: np.ndarray) -> Prediction:
        excess = novelty.astype(np.float64) - self.cut_
        unknown = expit(excess / self.scale_)[:, None]
        return Prediction(
            np.hstack([known * (1 - unknown), unknown]),
            decisions=np.where(excess > 0, known.shape[1], known.argmax(axis=1)),
            unknown_score=novelty,
        )
