"""The blockwise layer against autograd on the same formula."""

import pytest
import torch

from srnc_exp.nn.backbone import Linear
from srnc_exp.nn.backbones import gcn
from srnc_exp.nn.clusterers.dmon import DMoN
from srnc_exp.nn.ops import hidden_layer
from srnc_exp.nn.ops.hidden_layer import RELU, SELU, through_hidden
from srnc_exp.nn.ops.propagation import first_layer_input
from srnc_exp.nn.ops.random import dropout_mask
from tests.nn.test_backbones import assert_same_values_and_gradients, randomized
from tests.planted import planted_case

ROWS = 18  # 160 nodes then fill more blocks than have a mask of their own, and part of another


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 1)
    for module in (hidden_layer, gcn):
        monkeypatch.setattr(module, "CACHED_ROWS", ROWS)


@pytest.mark.parametrize("sparse", [True, False])
@pytest.mark.parametrize(("activation", "plain"), [(RELU, torch.relu), (SELU, torch.selu)])
@pytest.mark.parametrize("outputs", [3, 20])
def test_values_and_gradients_under_dropout(sparse, activation, plain, outputs):
    inputs = first_layer_input(planted_case(sparse=sparse).task.source, None)
    first, second = layers = randomized(torch.nn.ModuleList([Linear(32, 24), Linear(24, outputs)]))
    torch.manual_seed(0)
    mask = dropout_mask(torch.empty(4 * ROWS, 24), 0.25).repeat(3, 1)[:160]
    expected = second(plain(inputs.times(first.weight) + first.bias) * mask)
    torch.manual_seed(0)
    found = through_hidden(inputs, first, activation, 0.25, second.weight) + second.bias
    assert_same_values_and_gradients(layers, found, expected)


@pytest.mark.parametrize("make", [gcn.GCN, DMoN])
def test_a_networks_outputs_are_its_head_on_its_embeddings(make):
    network = randomized(make(32, 4, 24))
    inputs = network.prepare(planted_case(sparse=False).task.source)
    assert_same_values_and_gradients(network, network(inputs), network.head(network.embed(inputs)))
