"""Each backbone against PyTorch Geometric's own layers, with the same weights."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch.nn.functional import elu
from torch_geometric.nn import DeepGraphInfomax, GATConv, GCNConv, SAGEConv, SGConv

from srnc_exp.errors import UsageError
from srnc_exp.nn.backbones.dgi import DGI
from srnc_exp.nn.backbones.gat import GAT
from srnc_exp.nn.backbones.sage import SAGE
from srnc_exp.nn.backbones.sgc import SGC
from tests.planted import planted_dataset

FEATURES, HIDDEN, CLASSES = 32, 16, 3
SOME_NODES = np.array([39, 7, 0, 7, 21])  # unsorted, with a repeat and the isolated node


def directed_graph(sparse):
    graph = planted_dataset(40, sparse=sparse).graph()
    kept = np.random.default_rng(0).random((40, 40)) < 0.7
    return replace(graph, adjacency=sp.csr_array(graph.edges.toarray() * kept))


def pyg_inputs(graph):
    receivers, senders = graph.edges.nonzero()
    features = torch.tensor(sp.csr_array(graph.features).toarray())
    return features, torch.tensor(np.stack([senders, receivers])).long()


def call(layer, weights, *inputs):
    """Run a PyG layer on our parameters, so that its gradients reach them."""
    assert set(weights) == set(dict(layer.named_parameters()))
    return torch.func.functional_call(layer, weights, inputs)


def pyg_sage(ours, features, edges):
    first = {"lin_l.weight": ours.neighbours.T, "lin_r.weight": ours.own.weight.T}
    hidden = call(
        SAGEConv(FEATURES, HIDDEN), first | {"lin_l.bias": ours.own.bias}, features, edges
    )
    own, neighbours = ours.head.weight.T.tensor_split(2, dim=1)
    second = {"lin_l.weight": neighbours, "lin_r.weight": own, "lin_l.bias": ours.head.bias}
    return call(SAGEConv(HIDDEN, CLASSES), second, hidden.relu(), edges)


def pyg_gat(ours, features, edges):
    def weights(linear, attention):
        return {
            "lin.weight": linear.weight.T,
            "bias": linear.bias,
            "att_src": attention.sender[None],
            "att_dst": attention.receiver[None],
        }

    first = GATConv(FEATURES, HIDDEN // 8, heads=8)
    hidden = elu(call(first, weights(ours.first, ours.first_attention), features, edges))
    return call(GATConv(HIDDEN, CLASSES), weights(ours.head, ours.second_attention), hidden, edges)


def pyg_sgc(ours, features, edges):
    weights = {"lin.weight": ours.head.weight.T, "lin.bias": ours.head.bias}
    return call(SGConv(FEATURES, CLASSES, K=3), weights, features, edges)


def pyg_dgi_encoder(ours, features, edges):
    weights = {"lin.weight": ours.linear.weight.T, "bias": ours.linear.bias}
    return ours.activation(call(GCNConv(FEATURES, HIDDEN), weights, features, edges))


PAIRS = {
    "sage": (lambda: SAGE(FEATURES, CLASSES, HIDDEN, input_dropout=0.5), pyg_sage),
    "gat": (lambda: GAT(FEATURES, CLASSES, HIDDEN, input_dropout=0.5), pyg_gat),
    "sgc": (lambda: SGC(FEATURES, CLASSES, hops=3), pyg_sgc),
}


def randomized(network):
    for parameter in network.requires_grad_().parameters():
        torch.nn.init.normal_(parameter, std=0.4)
    return network.eval()


def assert_same_values_and_gradients(network, found, expected):
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    direction, parameters = torch.randn_like(found), list(network.parameters())
    gradients = [
        torch.autograd.grad(output, parameters, direction, retain_graph=True)
        for output in (found, expected)
    ]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("nodes", [None, SOME_NODES], ids=["all", "some"])
@pytest.mark.parametrize("sparse", [True, False])
@pytest.mark.parametrize("name", PAIRS)
def test_outputs_and_gradients_equal_pygs(name, sparse, nodes):
    make, reference = PAIRS[name]
    graph, ours = directed_graph(sparse), randomized(make())
    expected = reference(ours, *pyg_inputs(graph))[slice(None) if nodes is None else nodes]
    inputs = ours.prepare(graph, nodes)
    assert_same_values_and_gradients(ours, ours(inputs), expected)
    assert_same_values_and_gradients(ours, ours.head(ours.embed(inputs)), expected)
    assert ours.embed(inputs).shape[1] == ours.embedding_size


@pytest.mark.parametrize("sparse", [True, False])
def test_dgi_objective_and_gradients_equal_pygs(sparse):
    graph = directed_graph(sparse)
    encoder = randomized(DGI(FEATURES, CLASSES, encoder_size=HIDDEN).encoder)
    shuffled = replace(graph, features=graph.features[np.random.default_rng(0).permutation(40)])
    real, corrupted = (pyg_dgi_encoder(encoder, *pyg_inputs(g)) for g in (graph, shuffled))
    reference = DeepGraphInfomax(HIDDEN, torch.nn.Identity(), None, None)
    reference.weight = encoder.discriminator
    expected = reference.loss(real, corrupted, real.mean(dim=0).sigmoid()) / 2
    found = encoder.loss(encoder(graph), encoder(shuffled))
    assert_same_values_and_gradients(encoder, found, expected)


def test_dgi_learns_without_labels_and_then_stays_frozen():
    graph = planted_dataset().graph()
    shuffled = replace(graph, features=graph.features[np.random.default_rng(0).permutation(160)])
    network = DGI(FEATURES, CLASSES, encoder_epochs=80, encoder_learning_rate=0.01)
    encoder = network.encoder
    before = encoder.loss(encoder(graph), encoder(shuffled))
    network.pretrain(graph)
    assert encoder.loss(encoder(graph), encoder(shuffled)) < 0.7 * before

    network(network.prepare(graph, SOME_NODES)).sum().backward()
    reached = {name for name, weight in network.named_parameters() if weight.grad is not None}
    assert reached == {"first.weight", "first.bias", "head.weight", "head.bias"}


def test_dgi_encoder_starts_the_same_under_any_classifier():
    first, second = DGI(FEATURES, 3).encoder, DGI(FEATURES, 5, hidden=8).encoder
    torch.testing.assert_close(first.state_dict(), second.state_dict(), atol=0, rtol=0)


def test_sage_weighs_its_mean_by_the_edges():
    graph = planted_dataset(40).graph()
    doubled = replace(graph, adjacency=graph.edges * 2)
    uneven = replace(graph, adjacency=graph.edges + sp.triu(graph.edges, format="csr"))
    network = SAGE(FEATURES, CLASSES)
    plain = network.probabilities(graph)
    np.testing.assert_allclose(network.probabilities(doubled), plain, atol=1e-6)
    assert np.abs(network.probabilities(uneven) - plain).max() > 1e-3


def test_gat_refuses_heads_that_cannot_share_the_units():
    with pytest.raises(UsageError, match="multiple of heads=8"):
        GAT(FEATURES, CLASSES, hidden=20)
