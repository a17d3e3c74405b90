"""How good a set of beliefs is for the target, judged without the target's labels."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from srnc_exp.models.doubt import most_flagged
from srnc_exp.models.rejection import best_cut, estimated_best_cut
from srnc_exp.models.srnc.checks import doubt_about_flags
from srnc_exp.models.unseen import share, surest, trust, unseen
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Task

Beliefs: TypeAlias = Callable[[Graph], np.ndarray]  # a graph's nodes × classes, unknown included

_UNMEMORISED = 0.2  # the first classifier's error, from which training labels count in full


class Judge(Fitted):
    """Validation speaks only for the changes that it contains, so the others earn a credit:

        score = validation accuracy + credit × trust × unseen

    A node is relabelled if it has another known class than the pre-trained classifier gave it.
    With no validation label the training labels stand in, as far as it has not memorised them.
    """

    def __init__(self, task: Task, credit: float, false_alarms: float) -> None:
        self._task, self._credit, self._false_alarms = task, credit, false_alarms
        validates = len(task.val) > 0
        self._graph = task.validation if validates else task.source
        self._held = task.val if validates else task.train
        # Training labels cannot say how many known nodes would be called `unknown`.
        self.is_blind = task.open_set and not validates

    def begin(self, pretrained: Beliefs) -> None:
        held, wanted = (rows[:, : self._task.num_known] for rows in self._rows(pretrained))
        self.held_before_, self.wanted_before_ = held.argmax(axis=1), wanted.argmax(axis=1)
        self.surest_ = surest(wanted)
        error = share(self.held_before_ != self._held.labels)
        self.held_weight_ = 1.0 if len(self._task.val) else min(1.0, error / _UNMEMORISED)
        estimates = self._task.open_set and not (self.is_blind or self._task.validates_unknown)
        self.most_flagged_ = (
            most_flagged(doubt_about_flags(self._task, pretrained)) if estimates else 1.0
        )

    def trust(self, beliefs: Beliefs) -> float:
        return trust(self._relabelled(beliefs)[1][self.surest_])

    def score(self, beliefs: Beliefs, trust: float) -> float:
        if self.is_blind:
            return 0.0
        accuracy = self.held_weight_ * self._cut_and_accuracy(beliefs)[1]
        changes = unseen(*self._relabelled(beliefs), self.held_weight_)
        return accuracy + self._credit * trust * changes

    def log_odds(self, beliefs: Beliefs) -> float:
        """What to add to the log-odds of `unknown`, for the best accuracy."""
        return 0.0 if self.is_blind else -self._cut_and_accuracy(beliefs)[0]

    def validation(self, beliefs: Beliefs, log_odds: float) -> dict[str, float]:
        """The score that the run would report, for its curves. It decides nothing."""
        if not len(self._task.val):
            return {}
        held = np.log(self._rows(beliefs)[0] + 1e-30)
        held[:, -1] += log_odds
        return {"val_micro_f1": share(held.argmax(axis=1) == self._held.labels)}

    def _cut_and_accuracy(self, beliefs: Beliefs) -> tuple[float, float]:
        task, labels, (held, wanted) = self._task, self._held.labels, self._rows(beliefs)
        predicted = held[:, : task.num_known].argmax(axis=1)
        if not task.open_set:
            return 0.0, share(predicted == labels)
        if task.validates_unknown:
            return best_cut(_novelty(held), predicted, labels, task.unknown)
        limits = self._false_alarms, self.most_flagged_
        return estimated_best_cut(_novelty(held), predicted == labels, _novelty(wanted), *limits)

    def _relabelled(self, beliefs: Beliefs) -> tuple[np.ndarray, np.ndarray]:
        held, wanted = (rows.argmax(axis=1) for rows in self._rows(beliefs))
        unknown = self._task.unknown
        return (
            (held != self.held_before_) & (held != unknown),
            (wanted != self.wanted_before_) & (wanted != unknown),
        )

    def _rows(self, beliefs: Beliefs) -> tuple[np.ndarray, np.ndarray]:
        task = self._task
        return beliefs(self._graph)[self._held.nodes], beliefs(task.target)[task.queries]


def _novelty(beliefs: np.ndarray) -> np.ndarray:
    """The log-odds of `unknown` against the likeliest known class."""
    return np.log(beliefs[:, -1] + 1e-30) - np.log(beliefs[:, :-1].max(axis=1) + 1e-30)
