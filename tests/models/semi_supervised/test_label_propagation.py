from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.models.semi_supervised.label_propagation import LabelPropagation
from tests.planted import planted_case


def test_reaches_the_closed_form_and_leaves_an_isolated_node_undecided():
    task, model = planted_case().task, LabelPropagation(alpha=0.5, iterations=200)
    model.fit(task)
    links = task.source.edges.toarray()
    scale = links.sum(axis=1).clip(1) ** -0.5
    seeds = np.zeros((160, 4))
    seeds[task.train.nodes, task.train.labels] = 1
    spread = np.linalg.solve(np.eye(160) - 0.5 * scale[:, None] * links * scale, seeds)
    reached = spread.any(axis=1)
    found = model.predict(task.target).probabilities
    expected = spread[reached] / spread[reached].sum(axis=1, keepdims=True)
    np.testing.assert_allclose(found[reached], expected, atol=0.01)
    np.testing.assert_array_equal(found[-1], 0.25)


def test_records_the_alpha_it_chose_and_refuses_new_nodes():
    task, model = planted_case().task, LabelPropagation(iterations=3)
    with runtime.using(runtime.Runtime()) as run:
        model.fit(task)
    assert 0 < run.notes["alpha"] < 1
    with pytest.raises(UsageError, match="outside its training graph"):
        model.predict(replace(task.target, rows=np.arange(161)))
