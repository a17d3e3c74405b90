from functools import partial

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

from srnc_exp.models.closed_set.eerm import EERM, GraphEditors
from srnc_exp.nn.backbones.gcn import GCN
from tests.planted import planted_case, tiny_graph


@pytest.mark.parametrize("edits", [1, 6])
def test_an_editor_adds_and_cuts_a_few_edges_of_each_node(edits):
    graph = planted_case().task.source
    for edited in GraphEditors(graph, 2, 8, edits, 0.01).sample()[0]:
        change = (edited.edges - graph.edges).toarray()
        assert set(np.unique(change)) == {-1, 0, 1}
        assert set(np.abs(change).sum(axis=1)) <= set(range(1, edits + 1))
        assert set(edited.edges.data) == {1}
        assert not edited.edges.diagonal().any()


def test_editors_learn_to_raise_the_variance_of_risk():
    ring = tiny_graph(np.zeros((8, 1)), [(node, (node + 1) % 8) for node in range(8)])
    editors, variances = GraphEditors(ring, 2, 8, 1, 0.1), []
    for _ in range(200):
        graphs, log_probability = editors.sample()
        variances.append(np.var([graph.edges.nnz for graph in graphs]))  # a stand-in for risk
        editors.reinforce(log_probability, variances[-1])
    assert np.mean(variances[-20:]) > 4 * np.mean(variances[:20])


def test_the_classifier_minimises_the_variance_and_mean_of_risk(monkeypatch):
    task = planted_case().task
    model = EERM(backbone=partial(GCN, dropout=0), environments=2, mean_weight=0.001)
    model.start(task)
    graphs = GraphEditors(task.source, 2, 8, 4, 0).sample()[0]
    drawn = graphs, torch.zeros((), requires_grad=True)
    monkeypatch.setattr(GraphEditors, "sample", lambda _: drawn)
    network, labels = model.network_, torch.tensor(task.train.labels)
    first, second = (
        cross_entropy(network(network.prepare(graph, task.train.nodes)), labels).item()
        for graph in graphs
    )
    expected = (first - second) ** 2 / 2 + 0.001 * (first + second) / 2
    assert model.loss(task)().item() == pytest.approx(expected, rel=1e-5)
