from dataclasses import dataclass, replace

import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.models.srnc.checks import overreaches, warn_of_unlike_neighbours
from srnc_exp.models.srnc.no_cluster import SRNCNoCluster
from srnc_exp.task import Labelled
from tests.planted import accuracy_on, planted_case


@pytest.fixture
def run():
    with runtime.using(runtime.Runtime()) as active:
        yield active


def kinds(run):
    return [warning["kind"] for warning in run.warnings]


@pytest.mark.parametrize("shift", ["none", "open_set", "temporal"])
def test_edges_that_join_unlike_classes_give_a_warning(run, shift):
    task = planted_case(shift).task
    warn_of_unlike_neighbours(task)
    assert kinds(run) == []
    size = len(task.validation)
    ends = np.random.default_rng(0).integers(size, size=(2, 10 * size))
    mixed = replace(task.validation, adjacency=undirected(*ends, size))
    warn_of_unlike_neighbours(replace(task, validation=mixed))
    assert kinds(run) == ["unlike_neighbours"]


@pytest.mark.parametrize(("relabelled", "expected"), [(1, False), (3, True)])
def test_an_episode_may_relabel_as_many_nodes_as_were_in_doubt(run, relabelled, expected):
    before = np.tile([0.8, 0.2], (10, 1))
    after = np.r_[before[:relabelled, ::-1], before[relabelled:]]
    assert overreaches(before, after) is expected


@dataclass(eq=False, kw_only=True)
class Misled(SRNCNoCluster):
    def teacher(self, task):
        return lambda graph: np.roll(self.network_.probabilities(graph), 1, axis=1)


def test_an_episode_that_ruins_another_graph_is_dropped(run):
    case = planted_case()
    source = case.task.source
    marked = [np.c_[source.features.toarray(), np.full(160, x)].astype(np.float32) for x in (0, 1)]
    source, target = (
        replace(source, features=features, rows=source.rows + offset)
        for features, offset in zip(marked, (0, 160), strict=True)
    )
    everyone = Labelled(np.arange(160), np.arange(160) % 4)
    none = Labelled(everyone.nodes[:0], everyone.labels[:0])
    graphs = {"source": source, "validation": source, "target": target}
    model = Misled(epochs=50, episodes=1, episode_epochs=100)
    model.fit(replace(case.task, shift="cross_graph", train=everyone, val=none, **graphs))
    assert run.notes["episodes"] == {"run": 1, "kept": 0}
    assert kinds(run) == ["episode_dropped"]
    assert accuracy_on(case, model.predict(target)) > 0.9
