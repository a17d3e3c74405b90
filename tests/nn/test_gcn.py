from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch_geometric.nn import GCN as PygGCN

from srnc_exp.nn.backbones.gcn import GCN
from tests.planted import planted_dataset


@pytest.mark.parametrize("sparse", [True, False])
@pytest.mark.parametrize("nodes", [None, [7], [159, 3, 3, 80]])
@pytest.mark.parametrize("input_dropout", [0, 0.5])
def test_outputs_and_gradients_equal_pygs_on_a_weighted_directed_graph(
    sparse, nodes, input_dropout
):
    graph = planted_dataset(sparse=sparse).graph()
    rng = np.random.default_rng(0)
    weights = graph.edges.toarray() * rng.choice([0, 0.5, 2], (160, 160)).astype(np.float32)
    graph = replace(graph, adjacency=sp.csr_array(weights))
    ours, theirs = GCN(32, 4, 8, input_dropout=input_dropout).eval(), PygGCN(32, 8, 2, 4).eval()
    pairs = list(zip((ours.first, ours.head), theirs.convs, strict=True))
    with torch.no_grad():
        for layer, conv in pairs:
            conv.lin.weight.copy_(layer.weight.T)
            conv.bias.copy_(layer.bias.normal_())

    receivers, senders = weights.nonzero()
    expected = theirs(
        torch.tensor(graph.features.toarray() if sparse else graph.features),
        torch.tensor(np.stack([senders, receivers])),
        torch.tensor(weights[receivers, senders]),
    )[nodes or slice(None)]
    inputs = ours.prepare(graph, nodes and np.array(nodes))
    torch.testing.assert_close(ours(inputs), expected)
    torch.testing.assert_close(ours.head(ours.embed(inputs)), expected)
    ours(inputs).square().mean().backward()
    expected.square().mean().backward()
    for layer, conv in pairs:
        torch.testing.assert_close(layer.weight.grad, conv.lin.weight.grad.T)
        torch.testing.assert_close(layer.bias.grad, conv.bias.grad)
