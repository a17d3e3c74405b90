"""One run: dataset → shift → features → graph → model → evaluation."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config.hardware import pick_device, pick_threads, thread_limit
from srnc_exp.config.instantiate import instantiate, locations
from srnc_exp.errors import require
from srnc_exp.evaluation.discovery import discovery_scores
from srnc_exp.evaluation.groups import candidate_groups
from srnc_exp.evaluation.result import Result, Trained
from srnc_exp.evaluation.scoreboard import Scoreboard
from srnc_exp.features.blank import abstain, warn_of_wordless
from srnc_exp.models.base import Model
from srnc_exp.nn.random import seeded
from srnc_exp.review.lineage import Lineage
from srnc_exp.shifts.all_labels import with_all_labels, with_scored_rows
from srnc_exp.shifts.base import Case, Scenario
from srnc_exp.shifts.untrained import without_untrained_classes
from srnc_exp.store.cache import load_checkpoint, save_checkpoint
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Dataset, Graph, NodePredictions, Prediction, Task


def run(
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
    checkpoint_dir: Path | None = None,
    dataset: Dataset | None = None,
) -> Result:
    """Run one composed config, on `dataset` instead of the config's if one is given.

    Nothing is written outside `cache_dir` and `checkpoint_dir`. A run that finds checkpoints goes
    on from them, to the result that it would have reached without the break.
    """
    with surroundings(config, listeners, announce, checkpoint_dir):
        return _six_steps(config, dataset)


@contextmanager
def surroundings(
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
    checkpoint_dir: Path | None = None,
) -> Iterator[runtime.Runtime]:
    """Put the config's seed, device, threads and folders in force."""
    require(
        isinstance(config.seed, int) and config.seed >= 0,
        f"seed must be a whole number from 0 up, not {config.seed!r}.",
    )
    active = replace(
        locations(config),
        seed=config.seed,
        device=pick_device(config.device),
        threads=pick_threads(config.threads),
        checkpoint_dir=checkpoint_dir,
        listeners=listeners,
        announce=announce,
    )
    with runtime.using(active), thread_limit(active.threads):
        yield active


def check(config: DictConfig) -> None:
    """Raise the UsageError that `run` would raise before training, if there is one."""
    with runtime.using(replace(locations(config), seed=config.seed)):
        _set_up(config, None)


def _set_up(
    config: DictConfig, dataset: Dataset | None
) -> tuple[Lineage, Scenario, TaskStep, TaskStep, Model]:
    shift, features, graph, model = (
        instantiate(config, group) for group in ("shift", "features", "graph", "model")
    )
    lineage = Lineage(config.get("previous"), config.get("accepted"))
    if dataset is None:
        source = instantiate(config, "dataset")
        scenario = lineage.scenario(shift, source.load(), source)
    else:
        scenario = lineage.scenario(shift, dataset)
    scenario = without_untrained_classes(scenario)
    for step in (features, graph, model):
        step.check(scenario.cases[0].task)
    return lineage, scenario, features, graph, model


class _Clock:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def __call__(self, step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[step] += time.perf_counter() - start


def _six_steps(config: DictConfig, dataset: Dataset | None) -> Result:
    run, clock = runtime.current(), _Clock()
    with clock("load"), seeded("load"):
        lineage, scenario, features, graph, model = _set_up(config, dataset)

    own_metrics = instantiate(config, "metrics") if config.get("metrics") else {}
    scoreboard, fitted = Scoreboard(scenario, own_metrics), False
    _resume(scoreboard, clock)
    for case in scenario.cases[scoreboard.num_scored_ :]:
        with clock("features"), seeded("features"):
            task = features(case.task)
        with clock("graph"), seeded("graph"):
            task = graph(task)
        if model.adapts or not fitted:
            warned = len(run.warnings)
            scope = case.name if model.adapts and len(scenario.cases) > 1 else ""
            with clock("fit"), seeded("model"), runtime.using(replace(run, scope=scope)):
                model.fit(task)
            fitted = True
        whole = with_all_labels(scenario, task) if getattr(model, "refits", False) else None
        predict = partial(_on_scored_nodes, model, case) if whole else model.predict
        with clock("predict"), seeded("predict"):
            predictions = {g: abstain(predict(g), g, task.num_known) for g in task.graphs()}
        scoreboard.score(case, task, predictions)
        if case is not scenario.cases[-1]:
            _checkpoint(scoreboard, clock)

    nodes, details, data = scoreboard.nodes(), scoreboard.details(), scenario.dataset
    if whole:
        del run.warnings[warned:]  # the final model gives its own
        with clock("fit"):
            model, nodes = _final_fit(config, scenario, whole, nodes)
    warn_of_wordless(task.target)
    nodes = lineage.continued(nodes)
    if task.open_set:
        details["groups"] = candidate_groups(nodes, task.target, data.features, data.feature_names)
    if scenario.hidden_labels is not None and nodes.clusters is not None:
        details |= discovery_scores(scenario.hidden_labels, nodes.clusters)
    return Result(
        metrics=scoreboard.metrics(),
        seconds=dict(clock.seconds),
        nodes=nodes,
        details=details | run.notes,
        arrays=run.arrays,
        trained=Trained(features, graph, model, data, task.target),
        warnings=run.warnings,
        unplaced_labels=lineage.unplaced,
    )


def _on_scored_nodes(model: Model, case: Case, graph: Graph) -> Prediction:
    """A final model will predict the other nodes, which until then repeat a scored one's row."""
    scored = np.union1d(case.task.val.nodes, case.answers.nodes)
    rows = np.zeros(len(graph), int)
    rows[scored] = np.arange(len(scored))
    return model.predict_nodes(graph, scored).of(rows)


def _final_fit(
    config: DictConfig, scenario: Scenario, task: Task, scored: NodePredictions
) -> tuple[Model, NodePredictions]:
    """A second model, which learns from the rows that the first was scored on."""
    model, board = instantiate(config, "model"), Scoreboard(scenario)
    with seeded("model"):
        model.fit(task)
    with seeded("predict"):
        prediction = abstain(model.predict(task.target), task.target, task.num_known)
    board.score(scenario.cases[-1], task, {task.target: prediction})
    runtime.note("learned_from_all_labels", True)
    return model, with_scored_rows(board.nodes(), scored)


def _checkpoint(scoreboard: Scoreboard, clock: _Clock) -> None:
    run = runtime.current()
    noted = {"notes": run.notes, "arrays": run.arrays, "warnings": run.warnings}
    save_checkpoint("periods", {"scoreboard": scoreboard.state(), "seconds": clock.seconds} | noted)


def _resume(scoreboard: Scoreboard, clock: _Clock) -> None:
    if saved := load_checkpoint("periods"):
        run = runtime.current()
        scoreboard.restore(saved["scoreboard"])
        run.notes.update(saved["notes"])
        run.arrays.update(saved["arrays"])
        run.warnings[:] = saved["warnings"]
        clock.seconds.update(saved["seconds"])
