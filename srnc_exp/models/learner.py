"""When a run fits its model: once, for each test period, or a second time on all labels."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.evaluation.scoreboard import Scoreboard
from srnc_exp.models.base import Model
from srnc_exp.nn.ops.random import seeded
from srnc_exp.shifts.all_labels import with_all_labels, with_scored_rows
from srnc_exp.shifts.base import Case, Scenario
from srnc_exp.shifts.variations import as_fitted
from srnc_exp.task import Graph, NodePredictions, Prediction, Task

_MOST_UNSCORED = 2000


class Learner:
    def __init__(self, model: Model, scenario: Scenario, new_model: Callable[[], Model]) -> None:
        self.model, self._scenario, self._new_model = model, scenario, new_model
        self._is_fitted = False
        self._earlier_warnings = 0
        self._final_task: Task | None = None

    def fit(self, case: Case, task: Task) -> None:
        """A model that does not adapt to the target serves every period as it is."""
        run, model = runtime.current(), self.model
        adapts = model.adapts and not self._scenario.inductive
        if adapts or not self._is_fitted:
            self._earlier_warnings = len(run.warnings)
            scope = case.name if adapts and len(self._scenario.cases) > 1 else ""
            with runtime.using(replace(run, scope=scope)):
                model.fit(as_fitted(self._scenario, task))
        self._is_fitted = True
        self._final_task = with_all_labels(self._scenario, task) if model.refits else None

    def predict(self, case: Case, task: Task) -> dict[Graph, Prediction]:
        if self._final_task is None:
            return {graph: self.model.predict(graph) for graph in task.graphs()}
        # The final model will predict the other nodes. Until then a sample stands for them all.
        scored = np.union1d(case.task.val.nodes, case.answers.nodes)
        others = np.setdiff1d(np.arange(len(task.target)), np.r_[scored, task.train.nodes])
        others = runtime.generator("unscored nodes").permutation(others)
        sample, rows = others[:_MOST_UNSCORED], np.zeros(len(task.target), int)
        rows[scored] = np.arange(len(scored))
        rows[others] = len(scored) + np.arange(len(others)) % _MOST_UNSCORED
        return {task.target: self.model.predict_nodes(task.target, np.r_[scored, sample]).of(rows)}

    def finish(self, scored: NodePredictions) -> NodePredictions:
        """If the model `refits`, replace it by one that also learns from the scored rows."""
        if (task := self._final_task) is None:
            return scored
        del runtime.current().warnings[self._earlier_warnings :]  # the final model gives its own
        self.model, board = self._new_model(), Scoreboard(self._scenario)
        with seeded("model"):
            self.model.fit(task)
        with seeded("predict"):
            prediction = self.model.predict(task.target)
        board.score(self._scenario.cases[-1], task, {task.target: prediction})
        runtime.note("learned_from_all_labels", True)
        return with_scored_rows(board.nodes(), scored)
