from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch.nn.functional import cross_entropy

from srnc_exp.errors import UsageError
from srnc_exp.models.graph_learning.edge_distribution import EdgeDistribution, SampledGraph
from srnc_exp.models.graph_learning.lds import LDS, UnrolledGCN
from srnc_exp.nn.ops.random import seeded
from srnc_exp.nn.ops.sparse import SparseMatrix
from srnc_exp.task import Labelled
from tests.planted import planted_case

TASK = planted_case(num_nodes=300).task
LABELS = torch.tensor(TASK.val.labels)


def test_written_out_gradients_equal_autograd():
    network, graph = (
        UnrolledGCN(TASK, LDS(dropout=0)),
        SampledGraph(SparseMatrix(TASK.source.edges)),
    )
    loss = cross_entropy(network.logits(graph)[network.nodes], network.targets)
    loss = loss + 5e-4 * network.weights[0].square().sum() / 2
    expected = torch.autograd.grad(loss, network.weights)
    torch.testing.assert_close(network.gradients(graph)[1], list(expected))


def test_the_edge_step_is_the_dense_hypergradient_through_training():
    def outer_loss(graphs):
        with seeded("same start"):
            network = UnrolledGCN(TASK, LDS())
            for graph in graphs[:-1]:
                network.step(graph)
        return cross_entropy(network.logits(graphs[-1])[TASK.val.nodes], LABELS)

    upper = torch.tensor(TASK.source.edges.toarray()).triu(1).requires_grad_()
    looped = upper + upper.T + torch.eye(300)
    scale = looped.sum(dim=1).rsqrt()
    (slope,) = torch.autograd.grad(outer_loss([scale[:, None] * looped * scale] * 4), upper)

    edges, graphs = (
        EdgeDistribution(TASK.source.edges),
        [SampledGraph(SparseMatrix(TASK.source.edges)) for _ in range(4)],
    )
    edges.descend(outer_loss(graphs), graphs, rate=10)
    expected = (upper - 10 * slope).clamp(0, 1).triu(1)
    assert (expected - upper).abs().max() > 0.01
    torch.testing.assert_close(edges.probabilities, expected, atol=1e-3, rtol=0)


@pytest.mark.parametrize("chance", [0.002, 0.3])
def test_rare_and_likely_edges_are_sampled_at_their_rate(chance):
    edges, graph = (
        EdgeDistribution(sp.csr_array((300, 300))),
        SampledGraph(SparseMatrix(sp.csr_array((300, 300)))),
    )
    edges.probabilities.fill_(chance).triu_(1)
    edges.descend((graph @ torch.ones(300, 1)).sum(), [graph], rate=0)
    samples = torch.stack([edges.sample() @ torch.eye(300) for _ in range(10)])
    assert samples.sum().item() / (10 * 300 * 299) == pytest.approx(chance, rel=0.1)
    assert samples.equal(samples.mT) and samples.max() == 1
    assert not samples.diagonal(dim1=1, dim2=2).any()


def test_refuses_without_validation_labels_or_memory():
    with pytest.raises(UsageError, match="validation labels"):
        LDS().check(replace(TASK, val=Labelled(np.arange(0), np.arange(0))))
    huge = replace(TASK.source, rows=np.arange(2_000_000))
    with pytest.raises(MemoryError, match=r"24,000\.0 GB for its 2,000,000 × 2,000,000"):
        LDS().check(replace(TASK, source=huge, target=huge))
