import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.models.graph_learning.bgcn import BGCN, BlockModel
from tests.planted import planted_case

CLASSES = np.arange(300) % 2
TRUTH = BlockModel(np.eye(2)[CLASSES], np.array([0.1, 0.03]), 1e-3)


def test_samples_have_the_models_densities():
    links = TRUTH.sample(np.random.default_rng(0)).toarray()
    densities = [links[a == CLASSES][:, b == CLASSES].mean() for a, b in [(0, 0), (1, 1), (0, 1)]]
    assert densities == pytest.approx([0.1, 0.03, 1e-3], rel=0.3)


def test_fitting_corrects_memberships_that_the_edges_contradict():
    start = np.where(np.eye(2, dtype=bool)[CLASSES], 0.6, 0.4).astype(np.float32)
    start[:20] = 1 - start[:20]
    fitted = BlockModel.fit(TRUTH.sample(np.random.default_rng(0)), start, 1e-3, steps=150)
    assert (fitted.memberships.argmax(axis=1) == CLASSES)[:20].mean() >= 0.9
    assert fitted.strengths[0] > 2 * fitted.strengths[1]


def test_the_prediction_comes_from_sampled_graphs():
    task, events = planted_case().task, []
    model = BGCN(epochs=20, graph_samples=6, averaged=4)
    with runtime.using(runtime.Runtime(listeners=[events.append])):
        model.fit(task)
    assert sum(event.stage == "sampled graphs" for event in events) == 6
    on_given = model.network_.probabilities(task.target)
    assert not np.allclose(model.predict(task.target).probabilities, on_given, atol=0.01)
