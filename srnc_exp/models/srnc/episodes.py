"""When SRNC's episodes stop, which one is kept, and where an interrupted fit goes on."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.srnc.checks import overreaches
from srnc_exp.store.cache import load_checkpoint, save_checkpoint
from srnc_exp.task import Task


class Episodes:
    """Counts from 1 while validation improves, up to `most`."""

    def __init__(self, model: Classifier, task: Task, most: int) -> None:
        self._model, self._task, self._most = model, task, most
        self._progress: dict[str, Any] = load_checkpoint("episodes") or {}
        # Known classes alone would always prefer the classifier that never says `unknown`.
        self.validates = bool(len(task.val)) and (task.validates_unknown or not task.open_set)
        # Validation on another graph cannot see an episode ruin the target.
        overlap = np.isin(task.validation.rows, task.target.rows).any()
        self._is_blind = not task.open_set and not overlap
        self._before: np.ndarray | None = None

    @property
    def have_begun(self) -> bool:
        return bool(self._progress)

    def begin(self, pretrained_score: float) -> None:
        # Under open-set shift this classifier cannot say `unknown` yet, so it is never the result.
        score = -math.inf if self._task.open_set else pretrained_score
        best = self._model.state()
        self._progress = {"episode": 0, "improving": True, "score": score, "best": best}

    def __iter__(self) -> Iterator[int]:
        self._model.restore(self._progress["best"])
        while self._progress["improving"] and self._progress["episode"] < self._most:
            self._progress["episode"] += 1
            self._before = self._on_target() if self._is_blind else None
            yield self._progress["episode"]
            save_checkpoint("episodes", self._progress)

    def judge(self, score: float) -> None:
        """Keep the model as it is now if its episode improved it, and else stop."""
        improving = not self.validates or score > self._progress["score"]
        if improving and self._before is not None:
            improving = not overreaches(self._before, self._on_target())
        self._progress["improving"] = improving
        if improving:
            self._progress |= {"score": score, "best": self._model.state()}

    def keep_best(self) -> None:
        run, improving = self._progress["episode"], self._progress["improving"]
        self._model.restore(self._progress["best"])
        runtime.note("episodes", {"run": run, "kept": run if improving else run - 1})

    def _on_target(self) -> np.ndarray:
        return self._model.network_.probabilities(self._task.target)
