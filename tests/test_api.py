import numpy as np
import pytest
import scipy.sparse as sp
import torch
from sklearn.metrics import brier_score_loss, log_loss
from torch_geometric.data import Data

import srnc_exp
from srnc_exp.evaluation.metrics import proper_scores
from srnc_exp.task import Graph
from tests.planted import planted_dataset

GCN = ["model=gcn", "shift=none", "model.epochs=20", "threads=1"]
POINTS = np.eye(4)


def test_integer_labels_come_back_as_they_were_given():
    dataset = planted_dataset()
    truth = 10 * dataset.labels + 5
    labels = np.where(np.arange(160) < 60, truth, -1)
    found = [
        srnc_exp.fit(dataset.features, labels, edges, overrides=GCN).predict()
        for edges in (dataset.adjacency, np.array(dataset.adjacency.nonzero()))
    ]
    assert found[0].classes.tolist() == [5, 15, 25, 35]
    assert (found[0].labels == truth).mean() > 0.9
    np.testing.assert_array_equal(found[0].probabilities, found[1].probabilities)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.ones(4), [0, 1, 0, 1]), "rows × columns"),
        ((POINTS * np.nan, [0, 1, 0, 1]), "finite"),
        (([["a"]], [0]), "must be numbers"),
        ((POINTS, [0, 1]), "4 integers"),
        ((POINTS, [-1] * 4), "two classes"),
        ((POINTS, [0, 1, 0, 1], [[0], [4]]), "from 0 to 3"),
    ],
)
def test_bad_arrays(arguments, message):
    with pytest.raises(srnc_exp.UsageError, match=message):
        srnc_exp.fit(*arguments, overrides=GCN)


def test_overrides_are_a_list():
    with pytest.raises(srnc_exp.UsageError, match="as a list"):
        srnc_exp.run("model=gcn")


def test_a_pyg_graph_is_learned_from_its_masks():
    ring = torch.arange(60)
    steps = torch.stack([ring, ring.roll(1)])
    data = Data(
        x=torch.randn(60, 4) + 3 * (ring // 30)[:, None],
        y=ring // 30,
        edge_index=torch.cat([steps, steps.flip(0)], dim=1),
        train_mask=ring % 3 == 0,
        test_mask=ring % 3 == 1,
    )
    model = srnc_exp.fit(data, overrides=GCN)
    assert model.result.details["sizes"] == {"train": 20, "val": 0, "test": 20}
    assert (model.predict(data).labels == data.y.numpy()).mean() > 0.9


def test_a_graph_as_pyg_data_keeps_the_direction_of_its_edges():
    sees_node_2 = sp.csr_array(([0.5], ([0], [2])), (3, 3))
    data = Graph(sp.csr_array(np.eye(3)), sees_node_2, np.arange(3)).to_pyg()
    assert (data.edge_index.tolist(), data.edge_weight.tolist()) == ([[2], [0]], [0.5])
    assert data.x.tolist() == np.eye(3).tolist()


def test_the_proper_scores_are_scikit_learns():
    generator = np.random.default_rng(0)
    probabilities, labels = generator.dirichlet(np.ones(3), 50), generator.integers(3, size=50)
    assert proper_scores(probabilities, labels) == pytest.approx(
        {"nll": log_loss(labels, probabilities), "brier": brier_score_loss(labels, probabilities)}
    )
