"""The members that follow a graph's communities, and the weight that they get."""

import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.models.recommended import communities, model
from srnc_exp.task import Graph, Labelled, Task

LABELS = np.arange(900) % 3
TRAIN, VAL, REST = np.split(np.arange(900), [60, 210])


def task_with(shortcut, linked_by_class):
    """`shortcut` columns give the class of a labelled node, and a random one of any other."""
    rng = np.random.default_rng(0)
    shown = np.r_[LABELS[:210], rng.integers(3, size=690)]
    own = 2 * np.eye(80)[LABELS] + shortcut * np.eye(80)[3 + shown]
    senders = np.arange(900).repeat(5)
    receivers = rng.integers(900, size=len(senders))
    if linked_by_class:
        receivers += LABELS[senders] - LABELS[receivers]
    features = (own + rng.standard_normal(own.shape)).astype(np.float32)
    graph = Graph(features, undirected(senders, receivers, 900), np.arange(900))
    train, val = (Labelled(nodes, LABELS[nodes]) for nodes in (TRAIN, VAL))
    return Task("none", graph, graph, graph, train, val, REST, ("a", "b", "c"))


def accuracy_and_weight(task):
    fitted = model.Recommended(width=80, self_training=0)
    with runtime.using(runtime.Runtime()) as run:
        fitted.fit(task)
    right = fitted.predict(task.target).labels == LABELS
    return right[REST].mean(), run.notes.get("community_weight")


@pytest.mark.parametrize("most_nodes", [900, 899], ids=["all edges", "sampled edges"])
def test_communities_mend_what_validation_cannot_see(monkeypatch, most_nodes):
    task = task_with(shortcut=12, linked_by_class=True)
    monkeypatch.setattr(communities, "_MOST_NODES", most_nodes)
    accuracy, weight = accuracy_and_weight(task)
    monkeypatch.setattr(model, "with_communities", lambda committee, pool, *_: pool)
    assert accuracy > accuracy_and_weight(task)[0] + 0.1
    assert weight > 0.5


def test_communities_that_ignore_the_classes_do_no_harm(monkeypatch):
    task = task_with(shortcut=0, linked_by_class=False)
    accuracy, _ = accuracy_and_weight(task)
    monkeypatch.setattr(model, "with_communities", lambda committee, pool, *_: pool)
    assert accuracy > accuracy_and_weight(task)[0] - 0.02
