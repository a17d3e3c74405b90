from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch_geometric.nn import SAGEConv
from torch_geometric.nn.models import GCN, GIN

from srnc_exp import pipeline, runtime
from srnc_exp.config import compose
from srnc_exp.errors import UsageError
from srnc_exp.inference import saved_model
from srnc_exp.models.classifier import Classifier
from srnc_exp.nn.backbones.pyg import PyGBackbone
from tests.planted import accuracy_on, planted_case, planted_dataset, tiny_graph

SMALL = {"hidden_channels": 4, "num_layers": 2}
ONE_WAY = replace(
    tiny_graph(np.eye(3), [0, 1]), adjacency=sp.csr_array(([0.5], ([1], [0])), (3, 3), np.float32)
)


def test_gives_what_the_module_gives_for_directed_weighted_edges():
    backbone = PyGBackbone(3, 2, partial(GCN, **SMALL))
    expected = backbone.network(torch.eye(3), torch.tensor([[0], [1]]), torch.tensor([0.5]))
    found = backbone(backbone.prepare(ONE_WAY, np.array([2, 1])))
    torch.testing.assert_close(found, expected[[2, 1]])


def test_warns_when_the_module_takes_no_weights_or_has_no_embeddings():
    with runtime.using(runtime.Runtime()) as run:
        backbone = PyGBackbone(3, 2, partial(GIN, **SMALL))
        backbone(inputs := backbone.prepare(ONE_WAY))
        assert [warning["kind"] for warning in run.warnings] == ["edge_weights_ignored"]
        backbone.embed(inputs)
    assert run.warnings[1]["kind"] == "logits_as_embeddings"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"num_layers": 2}, "hidden_channels"), (SMALL | {"cached": True}, "cached")],
)
def test_refuses_a_module_that_cannot_serve(settings, cause):
    with pytest.raises(UsageError, match=cause):
        PyGBackbone(3, 2, partial(GCN, **settings))


@pytest.fixture
def saved_run(tmp_path):
    (tmp_path / "backbone").mkdir()
    (tmp_path / "backbone/gin.yaml").write_text(
        "defaults: [pyg, _self_]\n"
        "network: {_target_: torch_geometric.nn.models.GIN, hidden_channels: 16, num_layers: 2}"
    )
    shorter = [
        "epochs=30",
        "episodes=1",
        "episode_epochs=5",
        "cluster_steps=5",
        "clusterer.epochs=20",
    ]
    words = "dataset=cora backbone=gin model/clusterer=backbone shift.num_hidden=1 threads=1"
    config = compose([*words.split(), *(f"model.{word}" for word in shorter)], [tmp_path])
    result = pipeline.run(config, dataset=planted_dataset())
    return saved_model.SavedModel.of(config, result), result


def test_serves_both_networks_of_srnc_and_is_saved_and_loaded(saved_run, tmp_path):
    saved, result = saved_run
    saved.write(tmp_path)
    model = saved_model.load(tmp_path).model
    assert isinstance(model.clusters_.body.network, GIN)
    found = model.predict(result.trained.target).probabilities
    np.testing.assert_allclose(found, result.nodes.probabilities, atol=1e-6)

    for target in ("torch_geometric.nn.Sequential", "builtins.print", "pathlib.Path"):
        saved.settings["model"]["backbone"]["network"]["_target_"] = target
        saved.write(tmp_path)
        with pytest.raises(UsageError, match="which is no Fitted class"):
            saved_model.load(tmp_path)


@pytest.mark.parametrize(("model", "size"), [("gcn", None), ("srgnn", 64), ("mahalanobis", 64)])
def test_a_method_that_reads_embeddings_gets_some(model, size):
    network = "backbone.network._target_=torch_geometric.nn.models.GCN"
    assert compose([f"model={model}", "backbone=pyg", network]).backbone.embedding_size == size


class Lazy(torch.nn.Module):
    def __init__(self, in_channels, out_channels):
        super().__init__()
        self.first, self.norm = SAGEConv(-1, 8), torch.nn.LazyBatchNorm1d()
        self.last = torch.nn.LazyLinear(out_channels)

    def forward(self, x, edge_index):
        return self.last(self.norm(self.first(x, edge_index)).relu())


def test_a_network_with_lazy_layers_trains_and_is_restored():
    case, backbone = planted_case("none"), partial(PyGBackbone, network=Lazy)
    model, loaded = (Classifier(backbone=backbone, epochs=30) for _ in range(2))
    model.fit(case.task)
    loaded.restore(model.state())
    prediction, again = (own.predict(case.task.target) for own in (model, loaded))
    assert accuracy_on(case, prediction) > 0.7
    np.testing.assert_array_equal(again.probabilities, prediction.probabilities)
