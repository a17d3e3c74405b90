from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from srnc_exp.nn.backbones.gat import GAT
from srnc_exp.nn.backbones.gcn import GCN
from srnc_exp.nn.backbones.sage import SAGE
from srnc_exp.nn.backbones.sgc import SGC
from srnc_exp.nn.clusterers.dmon import Modularity
from srnc_exp.nn.ops.batches import Batches, label_loss
from srnc_exp.nn.ops.propagation import gcn_operator, restrict, sampling_neighbours
from tests.planted import planted_case, planted_dataset

TASK = planted_case().task


def batches(size, neighbours):
    return Batches(size, neighbours, np.random.default_rng(0))


def test_sampled_rows_keep_their_loop_and_their_expectation():
    operator, nodes = gcn_operator(TASK.source), np.array([159, 3, 3, 80])
    samples = np.zeros((600, 4, 160))
    with sampling_neighbours(2, np.random.default_rng(0)):
        for sample in samples:
            block, senders = restrict(operator, nodes)
            sample[:, senders] = block.toarray()
    whole = operator[nodes].toarray()
    np.testing.assert_allclose(samples.mean(axis=0), whole, rtol=0.25)
    assert (samples[:, range(4), nodes] == whole[range(4), nodes]).all()
    expected = np.minimum((whole > 0).sum(axis=1), 3)
    np.testing.assert_allclose((samples > 0).sum(axis=2).mean(axis=0), expected, atol=0.2)
    assert restrict(operator, nodes)[0].nnz == (whole > 0).sum() > expected.sum()


@pytest.mark.parametrize("make", [GCN, SAGE, GAT, SGC])
def test_a_batch_that_holds_everything_gives_the_full_loss(make):
    network, train = make(32, 4).eval(), TASK.train
    full, everything, sampled = (
        label_loss(network, TASK.source, train.nodes, train.labels, drawn)().item()
        for drawn in (None, batches(160, 160), batches(160, 1))
    )
    assert everything == pytest.approx(full, abs=1e-6)
    assert sampled != pytest.approx(full, abs=1e-6)


def test_sampled_edges_estimate_the_modularity_of_a_weighted_directed_graph():
    weights = np.random.default_rng(0).choice([0, 1, 4], (160, 160)).astype(np.float32)
    graph = replace(TASK.source, adjacency=sp.csr_array(TASK.source.edges.toarray() * weights))
    memberships = torch.eye(4)[planted_dataset().labels]

    def estimate(drawn):
        nodes, sample = drawn.edges(graph)
        return Modularity(sample.edges)(memberships[nodes]).item()

    whole, some = Modularity(graph.edges)(memberships).item(), batches(200, 1)
    assert estimate(batches(10**6, 1)) == pytest.approx(whole, abs=1e-6)
    assert np.mean([estimate(some) for _ in range(50)]) == pytest.approx(whole, abs=0.02)
