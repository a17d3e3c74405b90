import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.datasets import make_blobs
from sklearn.neighbors import kneighbors_graph

from srnc_exp.graphs.knn import KnnGraph
from srnc_exp.task import Graph
from tests.planted import planted_case


def edges_of(features, **settings):
    graph = Graph(features, None, np.arange(features.shape[0]))
    return KnnGraph(**{"symmetric": False} | settings).transform(graph).edges


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_exact_search_equals_scikit_learns(metric, form):
    points = np.random.default_rng(0).random((300, 20), np.float32)
    expected = kneighbors_graph(points, 4, metric=metric).toarray()
    np.testing.assert_array_equal(edges_of(form(points), k=4, metric=metric).toarray(), expected)


@pytest.mark.parametrize("centres", [1, 30])
def test_approximate_search_finds_95_percent_of_the_neighbours(centres):
    points = make_blobs(2000, 24, centers=centres, random_state=0)[0].astype(np.float32)
    exact, approximate = edges_of(points), edges_of(points, exact_up_to=100)
    assert exact.multiply(approximate).sum() / exact.sum() >= 0.95
    assert not approximate.diagonal().any()


def test_approximate_search_keeps_sparse_rows_within_their_topic():
    topics = np.arange(600) % 6
    used = np.random.default_rng(0).random((600, 180)) < 0.3
    words = sp.csr_array((used & (np.arange(180) // 30 == topics[:, None])).astype(np.float32))
    receivers, senders = edges_of(words, k=5, exact_up_to=100).nonzero()
    assert len(receivers) == 3000
    assert (topics[receivers] == topics[senders]).all()


def test_blank_rows_identical_rows_and_fewer_rows_than_k():
    words = sp.csr_array(np.array([[1, 0], [1, 0], [0, 0], [0, 1]], np.float32))
    assert np.argwhere(edges_of(words, k=10).toarray()).tolist() == [[0, 1], [1, 0]]
    assert edges_of(words[:1], k=10).nnz == 0


def test_symmetric_joins_both_directions():
    line = np.array([[0], [1], [3]], np.float32)
    assert edges_of(line, k=1, symmetric=True).toarray().tolist() == [
        [0, 1, 0],
        [1, 0, 1],
        [0, 1, 0],
    ]


@pytest.mark.parametrize(("most_rows", "has_edges"), [(None, True), (50, False)])
def test_a_table_past_the_limit_gets_no_edges(most_rows, has_edges):
    task = KnnGraph(most_rows=most_rows)(planted_case("none").task)
    assert (task.target.edges.nnz > 0) == has_edges


@pytest.mark.parametrize("exact_up_to", [1000, 100])
def test_many_copies_of_a_row_link_evenly_and_make_no_hub(exact_up_to):
    points = np.random.default_rng(0).standard_normal((300, 20), np.float32)
    copies = np.arange(0, 300, 3)
    points[copies] = points[0]
    edges = edges_of(points, k=4, exact_up_to=exact_up_to)
    among = edges[copies][:, copies].toarray()
    assert (among.sum(axis=0) == 4).all() and (among.sum(axis=1) == 4).all()
    assert not edges.diagonal().any() and (edges.sum(axis=1) == 4).all() and edges.max() == 1
