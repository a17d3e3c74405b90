import numpy as np
import pytest
import torch

from srnc_exp.errors import UsageError
from srnc_exp.models.open_set.doc import DOC, class_thresholds, decide
from srnc_exp.shifts.open_set import OpenSet
from tests.planted import planted_case


def test_thresholds_fit_a_gaussian_mirrored_about_one_and_stop_at_a_half():
    scores = np.array([[0.9, 0.7], [1.0, 0.0], [0.3, 0.6], [0.0, 0.8]])
    found = class_thresholds(scores, np.array([0, 0, 1, 1]), deviations=3)
    np.testing.assert_allclose(found, [1 - 3 * np.std([0.9, 1.0, 1.0, 1.1]), 0.5])


def test_a_node_is_unknown_only_if_every_class_rejects_it():
    scores = np.array([[0.95, 0.1], [0.8, 0.4], [0.1, 0.55], [0.8, 0.6]])
    assert decide(scores, np.array([0.9, 0.5])).tolist() == [0, 2, 1, 0]


def test_loss_is_one_against_the_rest():
    task, model = planted_case("open_set").task, DOC()
    model.start(task)
    with torch.no_grad():
        model.network_.head.weight.zero_()
        model.network_.head.bias.fill_(np.log(3))  # every sigmoid is 3/4; a softmax would be 1/3
    assert model.loss(task)().item() == pytest.approx(-np.log(3 / 4) - 2 * np.log(1 / 4))


def test_refuses_labels_for_unknown():
    with pytest.raises(UsageError, match="oracle"):
        DOC().check(planted_case(OpenSet(num_hidden=1, oracle=True)).task)
