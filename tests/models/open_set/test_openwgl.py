import numpy as np
import pytest
import torch
from torch.distributions import Normal, kl_divergence

from srnc_exp.models.open_set.openwgl import (
    OpenWGL,
    class_uncertainty,
    prior_divergence,
    reconstruction,
)
from tests.planted import planted_case


def test_uncertainty_loss_raises_the_entropy_of_unsure_nodes_alone():
    logits = torch.tensor([[0.4, 0.4, 0.2], [0.9, 0.05, 0.05]]).log().requires_grad_()
    loss = class_uncertainty(logits)
    assert loss.item() == pytest.approx((0.8 * np.log(0.4) + 0.2 * np.log(0.2)) / 3)
    loss.backward()
    assert logits.grad[0].sign().tolist() == [1, 1, -1]
    assert not logits.grad[1].any()


def test_uncertainty_loss_still_acts_with_two_classes():
    assert class_uncertainty(torch.tensor([[0.6, 0.4]]).log()) < 0
    assert class_uncertainty(torch.tensor([[0.8, 0.2]]).log()) == 0


def test_reconstruction_wants_links_and_not_random_pairs():
    latent = torch.tensor([[1.0, 0], [2, 0], [0, 1], [0, -3]])
    loss = reconstruction(latent, torch.tensor([[0], [1]]), torch.tensor([[2], [3]]))
    assert loss.item() == pytest.approx(np.log1p(np.exp(-2)) + np.log1p(np.exp(-3)))


def test_prior_divergence_is_the_kl_from_a_standard_normal():
    mean, log_deviation = torch.randn(2, 5, 3)
    expected = kl_divergence(Normal(mean, log_deviation.exp()), Normal(0, 1)).mean()
    torch.testing.assert_close(prior_divergence(mean, log_deviation), expected)


def test_predictions_average_over_latent_samples():
    task, model = planted_case("open_set").task, OpenWGL(samples=7)
    model.start(task)
    network = model.network_.eval()
    mean, log_deviation = network.posterior(network.prepare(task.source))
    each = [network.head(mean + log_deviation.exp() * z).softmax(dim=1) for z in network.noise]
    expected = torch.stack(each).mean(dim=0).detach()
    np.testing.assert_allclose(network.probabilities(task.source), expected, atol=1e-6)
