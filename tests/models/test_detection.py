import numpy as np
import pytest
import torch

from srnc_exp.models.a2gnn import A2GNN, mmd
from srnc_exp.models.detection.detector import propagated
from srnc_exp.models.detection.scores import MSP, Energy, Mahalanobis
from tests.planted import planted_case, tiny_graph


def test_scores_worked_out_by_hand():
    logits = torch.tensor([[1.0, 3.0]]).log()
    assert MSP().score(None, logits).item() == pytest.approx(1 / 4)
    assert Energy().score(None, logits).item() == pytest.approx(-np.log(4))


def test_propagation_on_a_path_and_a_lone_node():
    graph = tiny_graph(np.eye(4), [0, 1, 1, 2])
    scores = np.array([8.0, 0, 0, 5])
    assert propagated(scores, graph, 1, 0.5).tolist() == [4, 2, 0, 5]
    assert propagated(scores, graph, 2, 0.5).tolist() == [3, 2, 1, 5]


def test_mahalanobis_whitens_the_training_embeddings():
    task, model = planted_case("open_set", num_nodes=800).task, Mahalanobis(epochs=20)
    model.fit(task)
    distances = model.predict(task.source).unknown_score[task.train.nodes]
    assert 0.2 < (distances**2).mean() / model.network_.embedding_size < 1.1


def test_mmd_of_two_points_worked_out_by_hand():
    # Their squared distance is the middle bandwidth, so the kernels are exp(−1/4) to exp(−4).
    expected = sum(2 - 2 * np.exp(-(2.0**power)) for power in range(-2, 3))
    assert mmd(torch.zeros(1, 2), torch.ones(1, 2)).item() == pytest.approx(expected)


def test_a2gnn_propagates_only_off_the_source():
    task, model = planted_case("temporal").task, A2GNN(epochs=1, batch_size=8)
    model.fit(task)
    assert [model._domain(graph).hops for graph in task.graphs()] == [0, 10, 10]
