"""The choices that the paper leaves open, and our departures from it."""

import numpy as np
import pytest
import torch

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.features.boosted import BoostedFeatures
from srnc_exp.models.glam.mixing import Mixer
from srnc_exp.models.glam.model import GLAM
from srnc_exp.nn.ops.random import seeded
from tests.planted import accuracy_on, planted_case, tiny_graph

CASE = planted_case()


def fitted(task=CASE.task, **settings):
    model = GLAM(
        **{"epochs": 15, "learning_rate": 0.05, "warm_up": 30, "affinity_weight": 0.3} | settings
    )
    with seeded("model"):
        model.fit(task)
    return model


@pytest.mark.parametrize(
    "choice",
    [
        {"affinity_learning_rate": 0.2},
        {"warm_up": 10},
        {"temperature": 1.0},
        {"test_samples": 3},
        {"self_loop": 1.0},
        {"draw_spread": None},
        {"standardise": False},
        {"crop": "outgoing"},
        {"edge_dropout": 0.5},
        {"squared_penalty": False},
        {"average_knn": True},
        {"degrees": "sent"},
    ],
    ids=str,
)
def test_each_choice_changes_the_result_and_still_learns(choice):
    plain, changed = (model.predict(CASE.task.target) for model in (fitted(), fitted(**choice)))
    assert not np.allclose(plain.probabilities, changed.probabilities)
    assert accuracy_on(CASE, changed) > 0.8


def test_slack_carries_the_gradient_of_the_dense_mix():
    graph, anchors = tiny_graph(np.eye(4), [(0, 1), (1, 2), (2, 3)]), np.array([0, 3])
    choices, values, probe = torch.tensor([1, 0, 0, 0]), torch.randn(4, 2), torch.randn(4, 2)
    slack = torch.zeros(4, 2, requires_grad=True)
    found = Mixer(graph.edges, anchors, 0.4, "none", 2).operator(choices, slack) @ values

    affinity = (torch.eye(2)[choices] + slack) @ torch.eye(4)[anchors]
    mix = (
        0.4 * (affinity + affinity.T) + 0.6 * torch.tensor(graph.edges.toarray()) + 2 * torch.eye(4)
    )
    scale = mix.sum(dim=1, keepdim=True).rsqrt()
    expected = scale * (mix @ (scale * values))
    torch.testing.assert_close(found, expected)
    # A node's own draw sums to one, so gradients matter only up to a constant per row.
    gradients = [torch.autograd.grad((out * probe).sum(), slack)[0] for out in (found, expected)]
    torch.testing.assert_close(*(gradient.diff() for gradient in gradients))


def test_boosted_features_feed_the_affinity_model_and_not_the_gcn():
    boosted = BoostedFeatures()(CASE.task)
    plain, changed = (fitted(task, affinity_weight=0) for task in (CASE.task, boosted))
    torch.testing.assert_close(plain.network_.state_dict(), changed.network_.state_dict())
    assert not torch.allclose(plain.affinity_.first, changed.affinity_.first, atol=1e-3)


def test_a_map_of_the_hidden_layer_is_kept_when_asked_for():
    with runtime.using(runtime.Runtime()) as run:
        fitted(map_embeddings=True)
    assert run.arrays["map of the hidden layer"]["points"].shape == (160, 2)


def test_a_self_loop_without_weight_is_refused():
    with pytest.raises(UsageError, match="self_loop"):
        GLAM(self_loop=0)
