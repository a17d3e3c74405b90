import numpy as np
import pytest
import torch
from sklearn.metrics import normalized_mutual_info_score

from srnc_exp.nn.clusterers.dec import DEC, StudentT, self_training_loss
from tests.planted import planted_case


def test_memberships_follow_the_student_t_kernel():
    head = StudentT(size=1, num_clusters=2, freedom=1)
    head.centres.data = torch.tensor([[0.0], [3]])
    memberships = head(torch.tensor([[1.0]])).softmax(dim=1)  # kernels 1/2 and 1/5
    torch.testing.assert_close(memberships, torch.tensor([[5 / 7, 2 / 7]]))


def test_the_target_is_squared_balanced_and_held_still():
    memberships = np.array([[0.8, 0.2], [0.6, 0.4]])
    target = memberships**2 / [1.4, 0.6]
    target /= target.sum(axis=1, keepdims=True)
    logits = torch.tensor(memberships).log().requires_grad_()
    loss = self_training_loss(logits)
    assert loss.item() == pytest.approx((target * np.log(target / memberships)).sum() / 2)
    loss.backward()
    np.testing.assert_allclose(logits.grad, (memberships - target) / 2)


def test_finds_planted_communities_without_labels():
    graph = planted_case().task.target
    network = DEC(graph.num_features, 4, epochs=30, encoder_epochs=30)
    network.pretrain(graph)
    memberships = network.probabilities(graph)
    assert normalized_mutual_info_score(np.arange(160) % 4, memberships.argmax(axis=1)) > 0.8
    assert memberships.max(axis=1).mean() > 0.7
