import numpy as np
import pytest
import torch

from srnc_exp.models.glam.affinity import (
    AffinityNetwork,
    _sample,
    _softened,
    affinity_targets,
    balanced_sample,
)
from srnc_exp.models.glam.mixing import Mixer, cropped
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.nn.ops.propagation import normalized
from srnc_exp.task import Labelled
from tests.planted import tiny_graph

PATH = tiny_graph(np.eye(4), [(0, 1), (1, 2), (2, 3)]).edges


def test_equation_8_spreads_over_the_other_nodes_of_a_class():
    labelled = Labelled(np.arange(4), np.array([0, 0, 0, 1]))
    assert affinity_targets(labelled, labelled)[[0, 3]].tolist() == [[0, 0.5, 0.5, 0], [0, 0, 0, 0]]


def test_sampling_matches_gumbel_softmax_at_the_papers_temperature():
    logits = torch.tensor([0.0, 1, -1]).expand(20_000, 3)
    gumbel = torch.nn.functional.gumbel_softmax(logits, tau=1e-10).mean(dim=0)
    torch.testing.assert_close(torch.bincount(_sample(logits)) / 20_000, gumbel, atol=0.02, rtol=0)


@pytest.mark.parametrize(("crop", "received", "sent"), [("outgoing", 2, 0), ("incoming", 0, 2)])
def test_the_two_readings_of_the_crop(crop, received, sent):
    edges = cropped(PATH, np.array([1]), crop).toarray()
    assert (edges[1].sum(), edges[:, 1].sum()) == (received, sent)


def test_the_mix_is_equation_10_and_its_operator_is_a_gcns():
    mixer, choices = Mixer(PATH, np.array([0, 3]), 0.25, "outgoing"), torch.tensor([1, 0, 1, 0])
    mix = mixer.adjacency(choices, np.ones(4, bool))
    expected = [[0, 1, 0, 0.5], [0.25, 0, 0.75, 0], [0, 0.75, 0, 0.25], [0.5, 0, 1, 0]]
    assert mix.toarray().tolist() == expected
    values = torch.randn(4, 3, requires_grad=True)
    products = [mixer.operator(choices) @ values, torch.tensor(normalized(mix).toarray()) @ values]
    torch.testing.assert_close(*products)
    torch.testing.assert_close(*(torch.autograd.grad(p.square().sum(), values) for p in products))


def test_many_labels_give_a_capped_class_balanced_set_of_anchors():
    labelled = Labelled(np.arange(103), np.repeat([0, 1, 2], [80, 20, 3]))
    anchors = balanced_sample(labelled, 23, np.random.default_rng(0))
    assert np.bincount(anchors.labels).tolist() == [10, 10, 3]


def test_the_literal_crop_on_averaged_edges_worked_out_by_hand():
    mixer = Mixer(PATH, np.array([0, 3]), 0.5, "incoming", average_knn=True, degrees="sent")
    choices = torch.tensor([1, 0, 1, 0])
    mix = mixer.adjacency(choices, np.ones(4, bool))
    expected = [[0, 0.5, 0, 1], [0.75, 0, 0.25, 0], [0, 0.25, 0, 0.75], [1, 0, 0.5, 0]]
    assert mix.toarray().tolist() == expected
    scale = np.array([2.75, 1.75, 1.75, 2.75]) ** -0.5  # column sums, with the self-loop
    by_hand = scale[:, None] * (expected + np.eye(4)) * scale
    np.testing.assert_allclose(mixer.normalized(mix).toarray(), by_hand, atol=1e-6)
    np.testing.assert_allclose(mixer.operator(choices) @ torch.eye(4), by_hand, atol=1e-6)


def test_under_mean_degrees_each_node_receives_a_weight_of_one():
    mixer, choices = (
        Mixer(PATH, np.array([0, 3]), 0.25, "none", degrees="mean"),
        torch.tensor([1, 0, 1, 0]),
    )
    matrix = mixer.normalized(mixer.adjacency(choices, np.ones(4, bool))).toarray()
    np.testing.assert_allclose(matrix.sum(axis=1), 1, atol=1e-6)
    np.testing.assert_allclose(mixer.operator(choices) @ torch.eye(4), matrix, atol=1e-6)


def test_softening_sets_the_spread_and_keeps_the_order():
    logits = 20 * torch.randn(5, 9)
    soft = _softened(logits, 0.1)
    torch.testing.assert_close(soft.std(dim=1, correction=0), torch.full((5,), 0.1))
    assert torch.equal(soft.argsort(dim=1), logits.argsort(dim=1))
    assert _softened(torch.ones(2, 1), 0.1).isfinite().all()


def test_a_standardised_network_ignores_the_features_origin_and_scale():
    rows, network = np.random.default_rng(0).random((8, 5), np.float32), AffinityNetwork(5, 8, 4, 0)
    found = []
    for features in (rows, 3 * rows + 2):
        network.standardise(features)
        found.append(network(Descriptors.of(features)))
    torch.testing.assert_close(*found, atol=1e-3, rtol=0)
