from dataclasses import replace

import numpy as np
import pytest
import torch

from srnc_exp.models.open_set import pgl
from srnc_exp.models.open_set.pgl import PGL, focal_loss, progressive_labels
from srnc_exp.task import Labelled
from tests.planted import planted_case


@pytest.mark.parametrize(
    ("progress", "expected"),
    [(0, [-1] * 6), (0.5, [-1, 0, 2, -1, 1, -1]), (1, [0, 0, 2, 2, 1, 1])],
)
def test_labels_spread_inwards_from_both_ends_of_the_ranking(progress, expected):
    first = np.array([0.8, 0.99, 0.51, 0.45, 0.05, 0.3])
    known = np.column_stack([first, 1 - first])
    assert progressive_labels(known, 0.6, progress).tolist() == expected


def test_each_round_labels_more_of_the_target(monkeypatch):
    shares = []

    def watched(*arguments):
        labels = progressive_labels(*arguments)
        shares.append((labels >= 0).mean())
        return labels

    monkeypatch.setattr(pgl, "progressive_labels", watched)
    PGL(epochs=3, rounds=3, round_epochs=1).fit(planted_case("open_set").task)
    np.testing.assert_allclose(shares, [0.25, 0.5, 0.75], atol=0.01)


def test_focal_loss_discounts_what_is_already_right():
    loss = focal_loss(torch.tensor([[0.75, 0.25]]).log(), torch.tensor([0]), focus=2)
    assert loss.item() == pytest.approx(-np.log(0.75) / 16)


def test_the_adversary_pulls_on_target_nodes_unless_they_are_thought_unknown():
    task, model = planted_case("open_set").task, PGL()
    model.start(task)
    embeddings = torch.rand(6, 128, requires_grad=True)
    labels = torch.tensor([0, 1, 2, -1, task.unknown, -1])
    model._terms(embeddings, labels, task.unknown).backward()
    assert embeddings.grad[3:].any(dim=1).tolist() == [True, False, True]
    # Against the gradient that the adversary itself would follow.
    (wanted,) = torch.autograd.grad(model.network_.adversary.layers(embeddings[3]), embeddings)
    assert embeddings.grad[3] @ wanted[3] > 0


def test_edges_learn_which_support_nodes_share_a_class():
    task, model = planted_case("open_set").task, PGL(epochs=60, rounds=1, round_epochs=1)
    model.fit(replace(task, val=Labelled(np.arange(0), np.arange(0))))  # so no early stop
    network, labels = model.network_, torch.tensor(task.train.labels)
    embeddings = network.embed(network.prepare(task.source, task.train.nodes))
    edges, same = network.relate(embeddings, embeddings)[1].sigmoid(), labels[:, None] == labels
    assert edges[same].mean() > edges[~same].mean() + 0.3
