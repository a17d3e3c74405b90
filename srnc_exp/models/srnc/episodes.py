"""When SRNC's episodes stop, which one is kept, and where an interrupted fit goes on."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from srnc_exp import runtime
from srnc_exp.store.cache import load_checkpoint, save_checkpoint

if TYPE_CHECKING:
    from srnc_exp.models.srnc.model import SRNC


class Episodes:
    """Counts from 1 until the judge's best score is `episode_patience` episodes old."""

    def __init__(self, model: SRNC) -> None:
        self._model = model
        self._progress: dict[str, Any] = load_checkpoint("episodes") or {}

    @property
    def have_begun(self) -> bool:
        return bool(self._progress)

    def begin(self) -> None:
        judge = self._model.judge
        judge.begin(cache(self._model.network_.probabilities))
        self._progress = {"run": 0, "score": -math.inf, "judge": judge.state()}
        self.judge()

    def __iter__(self) -> Iterator[int]:
        model, progress = self._model, self._progress
        model.restore(progress["last"])
        model.judge.restore(progress["judge"])
        while progress["run"] < min(progress["kept"] + model.episode_patience, model.episodes):
            progress["run"] += 1
            yield progress["run"]
            save_checkpoint("episodes", progress)

    def judge(self) -> None:
        """Keep the model as it is now, unless it scores less than the best so far."""
        model, progress = self._model, self._progress
        beliefs = cache(model.network_.probabilities)
        score = model.judge.score(beliefs, model.judge.trust(beliefs))
        model.log_odds_ = model.judge.log_odds(beliefs)
        logged = {"score": score, **model.judge.validation(beliefs, model.log_odds_)}
        runtime.log("episodes", progress["run"], model.episodes, **logged)
        progress["last"] = model.state()
        if score >= progress["score"]:
            progress |= {"score": score, "kept": progress["run"], "best": progress["last"]}

    def keep_best(self) -> None:
        self._model.restore(self._progress["best"])
        runtime.note("episodes", {key: self._progress[key] for key in ("run", "kept")})
