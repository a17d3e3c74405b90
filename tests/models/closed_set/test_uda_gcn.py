import math

import pytest
import torch

from srnc_exp.models.closed_set.uda_gcn import UDAGCN
from tests.planted import planted_case


def started(**settings):
    task, model = planted_case("temporal").task, UDAGCN(hidden=8, embedding_size=4, **settings)
    model.start(task)
    model.companions()
    return model, task


def test_attention_mixes_an_adjacency_and_a_ppmi_branch_that_share_their_weights():
    model, task = started()
    network = model.network_.eval()
    near = network.branch(network.branch.prepare(task.source))
    far = network.branch(network.branch.prepare(network.second_view(task.source)))
    assert (near - far).abs().max() > 0.01
    share = (network.attention(near) - network.attention(far)).sigmoid()
    found = network.embed(network.prepare(task.source))
    torch.testing.assert_close(found, share * near + (1 - share) * far)


def test_the_loss_adds_the_targets_entropy_as_training_goes_on():
    model, _ = started(entropy_weight=0.5)
    blank = torch.zeros(3, 4)  # chance for the adversary, and for each of the four classes
    losses = [model.domain_loss(blank, blank, progress).item() for progress in (0, 1)]
    assert losses == pytest.approx([2 * math.log(2), 2 * math.log(2) + 0.5 * math.log(4)])
