import numpy as np
import pytest
import torch
from sklearn.metrics import adjusted_rand_score
from torch_geometric.nn import DMoNPooling

from srnc_exp.nn.clusterers.dmon import DMoN, Modularity, collapse
from tests.planted import planted_case, planted_dataset, tiny_graph


def test_modularity_of_a_path_worked_out_by_hand():
    # Two of the three edges lie within a cluster, and each cluster has half of the degrees.
    modularity = Modularity(tiny_graph(np.eye(4), [(0, 1), (1, 2), (2, 3)]).edges)
    assert modularity(torch.eye(2)[[0, 0, 1, 1]]) == pytest.approx(2 / 3 - 2 * 0.5**2)
    assert modularity(torch.eye(2)[[0, 0, 0, 0]]) == pytest.approx(0, abs=1e-6)


def test_losses_and_gradients_equal_pygs_dense_ones():
    edges = planted_dataset().adjacency
    features = torch.randn(160, 6, requires_grad=True)
    memberships, _, _, spectral, _, collapsed = DMoNPooling(6, 5)(
        features, torch.tensor(edges.toarray())
    )
    ours = [-Modularity(edges)(memberships[0]), collapse(memberships[0])]
    for found, expected in zip(ours, [spectral, collapsed], strict=True):
        torch.testing.assert_close(found, expected)
        gradients = [torch.autograd.grad(x, features, retain_graph=True) for x in (found, expected)]
        torch.testing.assert_close(*gradients, atol=1e-8, rtol=1e-3)


def test_pretraining_finds_planted_communities_without_labels():
    graph, network = planted_case().task.source, DMoN(32, 4, epochs=100)
    network.pretrain(graph)
    clusters = network.probabilities(graph).argmax(axis=1)
    assert adjusted_rand_score(planted_dataset().labels, clusters) > 0.9


@pytest.mark.parametrize(("collapse_weight", "recovers"), [(1, True), (0, False)])
def test_pretraining_starts_over_when_weight_decay_wins(collapse_weight, recovers):
    graph = planted_case().task.source
    network = DMoN(32, 4, collapse_weight=collapse_weight, epochs=120, weight_decay=0.05)
    network.pretrain(graph)
    assert (network.probabilities(graph).max(axis=1).mean() > 0.5) == recovers
