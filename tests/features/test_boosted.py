import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from srnc_exp.features.boosted import BoostedFeatures
from srnc_exp.graphs.knn import KnnGraph
from srnc_exp.nn.ops.descriptors import Descriptors, stored
from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.task import Graph
from tests.planted import SHIFTS, planted_dataset


def task_of(features):
    graph = Graph(features, None, np.arange(features.shape[0]))
    task = SHIFTS["none"].apply(planted_dataset()).cases[0].task
    return replace(task, source=graph, validation=graph, target=graph)


def words(rows, columns, density=0.05):
    return sp.random_array((rows, columns), density=density, format="csr", dtype=np.float32, rng=0)


def by_the_formula(features, source):
    together = dense(source).T @ dense(source)
    return unit_rows(dense(features) @ (together / together.sum(axis=1, keepdims=True).clip(1e-9)))


@pytest.mark.parametrize("features", [words(300, 600), words(600, 300), words(50, 9).toarray()])
def test_factors_multiply_out_to_the_papers_formula(features):
    graph = BoostedFeatures()(task_of(features)).source
    expected = by_the_formula(features, features)
    np.testing.assert_allclose(dense(graph.features), dense(unit_rows(features)))
    np.testing.assert_allclose(stored(graph.descriptors), expected, atol=1e-5)
    weight, nodes = torch.randn(features.shape[1], 3), np.array([4, 2])
    product = Descriptors.of(graph.descriptors[nodes]).times(weight)
    np.testing.assert_allclose(product, expected[nodes] @ weight.numpy(), atol=1e-4)


def test_later_nodes_are_boosted_by_the_sources_statistics_alone():
    task = SHIFTS["temporal"].apply(planted_dataset()).cases[0].task
    expected = by_the_formula(task.target.features, task.source.features)
    np.testing.assert_allclose(
        stored(BoostedFeatures()(task).target.descriptors), expected, atol=1e-5
    )


@pytest.mark.parametrize(("columns", "exact_up_to"), [(100, 999), (600, 999), (600, 10)])
def test_neighbours_are_those_of_the_multiplied_out_rows(columns, exact_up_to):
    boosted = BoostedFeatures()(task_of(words(200, columns, 0.1))).source.descriptors
    found = KnnGraph(k=5, exact_up_to=exact_up_to).neighbours(boosted)
    expected = KnnGraph(k=5).neighbours(stored(boosted))
    assert (found[:, :, None] == expected[:, None]).any(axis=2).mean() > 0.95


def test_a_large_vocabulary_is_never_squared():
    task = task_of(words(40, 30_000, 0.02))
    tracemalloc.start()
    graph = KnnGraph()(BoostedFeatures()(task)).source
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert graph.edges.nnz and peak < 30e6  # even sparse, XᵀX would take over 100 MB
