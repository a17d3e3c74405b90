"""What can be added to any shift: wrong training labels, and test nodes that `fit` never sees."""

from dataclasses import replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.settings import require_switch
from srnc_exp.shifts.base import Scenario
from srnc_exp.task import Graph, Labelled, Task


def varied(scenario: Scenario, label_noise: float = 0.0, inductive: bool = False) -> Scenario:
    require(
        isinstance(label_noise, int | float) and 0 <= label_noise <= 1 and label_noise is not True,
        f"shift.label_noise must be a share from 0 to 1, not {label_noise!r}.",
    )
    require_switch("shift", inductive=inductive)
    if label_noise:
        scenario = _with_wrong_labels(scenario, label_noise)
    return _without_test_nodes(scenario) if inductive else scenario


def as_fitted(scenario: Scenario, task: Task) -> Task:
    """What `fit` is given. In an inductive run, the validation graph stands in for the target."""
    if not scenario.inductive:
        return task
    graph = task.validation
    is_labelled = np.isin(graph.rows, task.source.rows[task.train.nodes])
    is_labelled[task.val.nodes] = True
    return replace(task, target=graph, queries=np.flatnonzero(~is_labelled))


def _with_wrong_labels(scenario: Scenario, share: float) -> Scenario:
    """Each spoilt label becomes another of the training classes, drawn evenly."""
    generator, train = runtime.generator("label noise"), scenario.cases[0].task.train
    classes, positions = np.unique(train.labels, return_inverse=True)
    spoilt = generator.permutation(len(train))[: round(share * len(train))]
    positions[spoilt] += generator.integers(1, len(classes), len(spoilt))
    noisy = Labelled(train.nodes, classes[positions % len(classes)])
    details = scenario.details | {"spoilt_labels": len(spoilt)}
    return replace(_with(scenario, train=noisy), details=details)


def _without_test_nodes(scenario: Scenario) -> Scenario:
    task, dataset = scenario.cases[0].task, scenario.dataset
    tested = [case.task.target.rows[case.answers.nodes] for case in scenario.cases]
    labelled = np.r_[task.source.rows[task.train.nodes], task.validation.rows[task.val.nodes]]
    hidden = np.setdiff1d(np.concatenate([dataset.split.test, *tested]), labelled)
    cut = {graph: graph.of(~np.isin(graph.rows, hidden)) for graph in task.training_graphs()}

    def moved(nodes: Labelled, graph: Graph) -> Labelled:
        return Labelled(cut[graph].rows.searchsorted(graph.rows[nodes.nodes]), nodes.labels)

    scenario = _with(
        scenario,
        source=cut[task.source],
        validation=cut[task.validation],
        train=moved(task.train, task.source),
        val=moved(task.val, task.validation),
    )
    return replace(scenario, inductive=True)


def _with(scenario: Scenario, **changes: Graph | Labelled) -> Scenario:
    """The result is an experiment, so no model may learn again from all labels afterwards."""
    cases = [replace(case, task=replace(case.task, **changes)) for case in scenario.cases]  # type: ignore[arg-type]
    return replace(scenario, cases=cases, dataset=replace(scenario.dataset, drawn_split=False))
