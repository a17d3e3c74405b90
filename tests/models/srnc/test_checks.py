from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.models.srnc.checks import doubt_about_flags, warn_of_unlike_neighbours
from srnc_exp.task import Graph, Labelled
from tests.planted import planted_case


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


def labelled_blobs(counts, drift=0.0, new=0):
    """Four known classes of 300 rows, and `new` rows of a fifth: the task, and a classifier."""
    rng, classes = np.random.default_rng(0), np.repeat(np.arange(5), [300] * 4 + [new])
    train, val = (
        np.concatenate([300 * c + np.arange(n)[part] for c, n in enumerate(counts)])
        for part in (np.s_[1::2], np.s_[::2])
    )
    rest = np.setdiff1d(np.arange(len(classes)), np.r_[train, val])
    features = (4 * np.eye(80)[classes] + rng.normal(size=(len(classes), 80))).astype(np.float32)
    features[rest, -1] += drift
    graph = Graph(features, None, np.arange(len(classes)))
    task = replace(
        planted_case("open_set").task,
        source=graph,
        validation=graph,
        target=graph,
        train=Labelled(train, classes[train]),
        val=Labelled(val, classes[val]),
        queries=rest,
        class_names=tuple("abcd"),
    )
    return task, lambda graph: softmax(graph.features[:, :4], axis=1)


@pytest.mark.parametrize(
    ("case", "doubt", "warned"),
    [
        ({"counts": [60] * 4}, 0, []),
        ({"counts": [60] * 4, "new": 800}, 0, []),
        ({"counts": [4] * 4}, 0, []),
        ({"counts": [60] * 4, "drift": 3}, 1, ["labels_not_random"]),
        ({"counts": [60, 60, 2, 2]}, 1, ["few_labels"]),
    ],
)
def test_drift_and_thin_classes_raise_doubt_but_a_new_class_does_not(run, case, doubt, warned):
    assert doubt_about_flags(*labelled_blobs(**case)) == doubt
    assert kinds(run) == warned
