import numpy as np

from srnc_exp.nn.ops import ppmi as module
from srnc_exp.nn.ops.ppmi import ppmi
from tests.planted import planted_dataset, tiny_graph


def test_one_step_walks_on_a_star():
    # The centre ends 3 of 4 steps and a leaf 1 of 12, against 1 and 1/3 from their neighbours.
    star = tiny_graph(np.zeros((5, 1)), [(0, 1), (0, 2), (0, 3)]).edges
    expected = np.log([[1, 4, 4, 4, 1], *[[4 / 3, 1, 1, 1, 1]] * 3, [1] * 5])
    np.testing.assert_allclose(ppmi(star, 3000, 1, 5).toarray(), expected, atol=1e-5)


def test_longer_walks_link_nodes_that_share_no_edge_but_never_two_components():
    paths = tiny_graph(np.zeros((8, 1)), [(0, 1), (1, 2), (3, 4), (4, 5), (6, 7)]).edges
    found = ppmi(paths, 500, 4, 8).toarray()
    assert found[0, 2] > 0
    assert not found[:3, 3:].any()
    assert not found.diagonal().any()


def test_each_node_keeps_a_few_contexts_mostly_of_its_own_class(monkeypatch):
    monkeypatch.setattr(module, "_STEPS_AT_ONCE", 10_000)
    dataset = planted_dataset()
    found = ppmi(dataset.adjacency, 40, 10, 5)
    assert np.diff(found.indptr).max() == 5
    nodes, contexts = found.nonzero()
    assert (dataset.labels[nodes] == dataset.labels[contexts]).mean() > 0.85


def test_a_graph_without_edges_has_none():
    assert ppmi(tiny_graph(np.zeros((3, 1)), [(0, 0)]).edges, 4, 3, 2).nnz == 0
