from dataclasses import replace

import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.glam.model import GLAM
from srnc_exp.nn.ops.random import seeded
from srnc_exp.task import Labelled
from tests.planted import accuracy_on, planted_case, tiny_graph

CASE = planted_case()


def test_with_no_affinity_weight_and_no_crop_glam_is_the_gcn():
    gcn = Classifier(epochs=5)
    glam = GLAM(epochs=1, warm_up=0, hidden=128, affinity_weight=0, self_loop=1, degrees="received")
    gcn.fit(CASE.task)
    glam.fit(CASE.task)
    glam.network_.load_state_dict(gcn.network_.state_dict())
    found, expected = (model.predict(CASE.task.target).probabilities for model in (glam, gcn))
    np.testing.assert_allclose(found, expected, atol=1e-5)


def with_random_edges(task):
    links = np.random.default_rng(0).integers(len(task.source), size=(5 * len(task.source), 2))
    graph = replace(task.source, adjacency=tiny_graph(np.eye(len(task.source)), links).adjacency)
    return replace(task, source=graph, validation=graph, target=graph)


@pytest.mark.parametrize("weights", [(0, 0.95), (0.95, 0)])
def test_validation_prefers_the_affinity_graph_to_random_edges(weights):
    task, model = with_random_edges(CASE.task), GLAM(epochs=60, affinity_weight=weights)
    with seeded("model"):
        model.fit(task)
    assert model.affinity_weight_ == 0.95
    assert accuracy_on(CASE, model.predict(task.target)) > 0.8


def test_without_validation_the_first_weight_is_taken():
    model, nothing = GLAM(epochs=2, warm_up=0, affinity_weight=(0.2, 0.9)), np.empty(0, int)
    model.fit(replace(CASE.task, val=Labelled(nothing, nothing)))
    assert model.affinity_weight_ == 0.2


@pytest.mark.parametrize("weights", [[], [0.5, 2], "auto"])
def test_weights_that_are_no_shares_are_refused(weights):
    with pytest.raises(UsageError, match="affinity_weight"):
        GLAM(affinity_weight=weights)
