from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.models.srnc.checks import warn_of_unlike_neighbours
from tests.planted import planted_case


@pytest.fixture
def run():
    with runtime.using(runtime.Runtime()) as active:
        yield active


def kinds(run):
    return [warning["kind"] for warning in run.warnings]


@pytest.mark.parametrize("shift", ["none", "open_set", "temporal"])
def test_edges_that_join_unlike_classes_give_a_warning(run, shift):
    task = planted_case(shift).task
    warn_of_unlike_neighbours(task)
    assert kinds(run) == []
    size = len(task.validation)
    ends = np.random.default_rng(0).integers(size, size=(2, 10 * size))
    mixed = replace(task.validation, adjacency=undirected(*ends, size))
    warn_of_unlike_neighbours(replace(task, validation=mixed))
    assert kinds(run) == ["unlike_neighbours"]
