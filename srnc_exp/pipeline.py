"""One run: dataset → shift → features → graph → model → evaluation."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config.hardware import pick_device, pick_threads, thread_limit
from srnc_exp.config.instantiate import instantiate, locations, variations
from srnc_exp.evaluation.discovery import discovery_scores
from srnc_exp.evaluation.metric import Metric
from srnc_exp.evaluation.periods import Clock, unscored_cases
from srnc_exp.evaluation.reliability.notes import note_reliability
from srnc_exp.evaluation.result import Result, Trained
from srnc_exp.evaluation.scoreboard import Scoreboard
from srnc_exp.features.blank import warn_of_wordless
from srnc_exp.models.base import Model
from srnc_exp.models.learner import Learner
from srnc_exp.review.groups import candidate_groups
from srnc_exp.review.lineage import Lineage
from srnc_exp.settings import require_count
from srnc_exp.shifts.base import Scenario
from srnc_exp.shifts.filling import with_numbers_filled
from srnc_exp.shifts.untrained import without_untrained_classes
from srnc_exp.shifts.variations import varied
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Dataset, NodePredictions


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


def _six_steps(config: DictConfig, dataset: Dataset | None) -> Result:
    clock = Clock()
    with clock.step("load"):
        lineage, scenario, features, graph, model = _set_up(config, dataset)
    learner = Learner(model, scenario, partial(instantiate, config, "model"))
    scoreboard = Scoreboard(scenario, _own_metrics(config))

    for case in unscored_cases(scoreboard, clock):
        with clock.step("features"):
            task = features(case.task)
        with clock.step("graph"):
            task = graph(task)
        with clock.step("fit", stream="model"):
            learner.fit(case, task)
        with clock.step("predict"):
            predictions = learner.predict(case, task)
        scoreboard.score(case, task, predictions)

    with clock.step("fit"):
        nodes = learner.finish(scored := scoreboard.nodes())
    note_reliability(scenario, task, nodes, scored)
    trained = Trained(features, graph, learner.model, scenario.dataset, task.target)
    return _result(scoreboard, lineage, trained, nodes, clock)


@contextmanager
def surroundings(
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
    checkpoint_dir: Path | None = None,
) -> Iterator[runtime.Runtime]:
    """Put the config's seed, device, threads and folders in force."""
    require_count(0, seed=config.seed)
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
    """Build the steps, read the dataset and shift it. A wrong setting is refused before reading."""
    shift, features, graph, model = (
        instantiate(config, group) for group in ("shift", "features", "graph", "model")
    )
    lineage = Lineage(*map(config.get, ("previous", "accepted", "labels")))
    if dataset is None:
        source = instantiate(config, "dataset")
        scenario = lineage.scenario(shift, source.load(), source)
    else:
        scenario = lineage.scenario(shift, dataset)
    scenario = with_numbers_filled(without_untrained_classes(scenario))
    scenario = varied(scenario, **variations(config))
    for step in (features, graph, model):
        step.check(scenario.cases[0].task)
    return lineage, scenario, features, graph, model


def _own_metrics(config: DictConfig) -> dict[str, Metric]:
    return instantiate(config, "metrics") if config.get("metrics") else {}


def _result(
    scoreboard: Scoreboard, lineage: Lineage, trained: Trained, nodes: NodePredictions, clock: Clock
) -> Result:
    run, scenario, data = runtime.current(), scoreboard.scenario, trained.dataset
    warn_of_wordless(trained.target)
    nodes, details = lineage.continued(nodes), scoreboard.details()
    if scenario.cases[-1].task.open_set:
        groups = candidate_groups(nodes, trained.target, data.features, data.feature_names)
        details["groups"] = groups
    if scenario.hidden_labels is not None and nodes.clusters is not None:
        details |= discovery_scores(scenario.hidden_labels, nodes.clusters)
    return Result(
        metrics=scoreboard.metrics(),
        seconds=dict(clock.seconds),
        nodes=nodes,
        details=details | run.notes,
        arrays=run.arrays,
        trained=trained,
        warnings=run.warnings,
        lineage=lineage,
    )
