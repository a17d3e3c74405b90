from dataclasses import replace

import numpy as np
import pytest

from srnc_exp.datasets.edges import undirected
from srnc_exp.models.recommended.model import Recommended
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Graph, Labelled, Task

LABELS = np.arange(450) % 3


def task_of(features, hops_within_class):
    rng, nodes = np.random.default_rng(0), np.arange(450)
    senders = nodes.repeat(3)
    receivers = (senders + hops_within_class * rng.integers(1, 150, len(senders))) % 450
    graph = Graph(features.astype(np.float32), undirected(senders, receivers, 450), nodes)
    train, val = (Labelled(part, LABELS[part]) for part in (nodes[:90], nodes[90:210]))
    return Task("none", graph, graph, graph, train, val, nodes[210:], ("a", "b", "c"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("open_set", [False, True])
def test_edges_give_the_class_where_features_are_noise_also_after_saving(open_set, tmp_path):
    ages = np.random.default_rng(1).integers(20, size=(450, 1))  # so that rows share their features
    task = replace(task_of(ages, hops_within_class=3), open_set=open_set)
    model, loaded = Recommended(width=8, self_training=0), Recommended(width=8)
    model.fit(task)
    write_tree(tmp_path / "model", model.state())
    loaded.restore(read_tree(tmp_path / "model"))
    for each in (model, loaded):
        known = each.predict(task.target).probabilities[210:, :3]
        assert (known.argmax(axis=1) == LABELS[210:]).mean() > 0.98


def test_labels_are_not_spread_along_edges_that_tell_nothing():
    features = 4 * np.eye(3)[LABELS] + np.random.default_rng(1).standard_normal((450, 3))
    model = Recommended(width=8, self_training=0)
    model.fit(task_of(features, hops_within_class=1))
    assert model.seeds_ is None
