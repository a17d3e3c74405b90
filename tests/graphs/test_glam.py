import numpy as np
import pytest

from srnc_exp.graphs.glam import GlamGraph
from srnc_exp.models.glam.model import GLAM
from tests.planted import planted_case, planted_dataset


def affinity_edges(shift):
    """With all the weight on the affinity graph, no other edge is left."""
    task = planted_case(shift).task
    learner = GLAM(affinity_weight=1.0, epochs=60, patience=None)
    return task, GlamGraph(learner=learner)(task).target.edges.toarray()


def test_each_node_is_tied_to_a_labelled_node_of_its_class():
    task, edges = affinity_edges("none")
    np.testing.assert_array_equal(edges, edges.T)
    assert (edges[40:].sum(axis=1) == 1).all()
    partners, labels = edges[40:].argmax(axis=1), planted_dataset().labels
    assert np.isin(partners, task.train.nodes).all()
    assert (labels[partners] == labels[40:]).mean() > 0.85


def test_under_open_set_shift_the_unsure_half_abstains():
    _, edges = affinity_edges("open_set")
    linked = edges[40:].any(axis=1)
    unknown = planted_case("open_set").answers.labels == 3
    assert linked.mean() == pytest.approx(0.5, abs=0.12)
    assert linked[40:][unknown].mean() < 0.15
