import numpy as np
import torch

from srnc_exp.models.attention.supergat import MixedAttention, SuperGAT
from srnc_exp.nn.backbones.gat import Neighbourhoods
from srnc_exp.nn.ops.pairs import edge_pairs
from tests.planted import planted_case, tiny_graph


def test_layer_and_edge_loss_equal_pytorch_geometrics():
    from torch_geometric.nn import SuperGATConv

    graph = tiny_graph(np.random.default_rng(0).normal(size=(4, 3)), [(0, 1), (1, 2), (1, 3)])
    features, non_edges = torch.tensor(graph.features), torch.tensor([[0, 2], [3, 3]])
    theirs, ours = SuperGATConv(3, 5, heads=2), MixedAttention(2, 5, dropout=0)
    ours.sender.data, ours.receiver.data = theirs.att_l[0], theirs.att_r[0]
    expected = theirs(features, edge_pairs(graph.edges), non_edges)

    edges, projected = Neighbourhoods(graph, None), theirs.lin(features).view(4, 2, 5)
    torch.testing.assert_close(edges.sum(ours(projected, edges), projected), expected)
    found = ours.edge_loss(torch.arange(len(edges.senders)), non_edges)
    torch.testing.assert_close(found, theirs.get_attention_loss())


def test_both_layers_add_an_edge_loss():
    task, model = planted_case().task, SuperGAT(edge_loss_weight=0)
    model.start(task)
    model.network_.eval()
    plain = model.loss(task)()
    model.edge_loss_weight = 1
    # Untrained, each layer gives every pair a chance of about one half.
    torch.testing.assert_close(
        model.loss(task)() - plain, torch.tensor(4.0).log(), atol=0.05, rtol=0
    )
