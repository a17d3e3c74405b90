import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp.evaluation.edges import edge_diagnostics

LABELS = np.array([0, 0, 1, -1])
WEIGHTS = sp.csr_array([[9.0, 1, 3, 9], [2, 9, 1, 0], [0, 0, 9, 0], [1, 1, 1, 9]])


def test_values_worked_out_on_paper():
    # Node 0 gets 1 from its class and 3 from the other, node 1 gets 2 and 1, and the rest nothing.
    assert edge_diagnostics(WEIGHTS, [WEIGHTS], LABELS) == pytest.approx(
        {"homophily": 2 / 4, "weighted_homophily": 3 / 7, "bad_neighbour_ratio": 1 / 2}
    )


def test_heads_are_averaged():
    all_bad = sp.csr_array(([1.0], ([0], [2])), (4, 4))
    found = edge_diagnostics(WEIGHTS, [WEIGHTS, all_bad], LABELS)
    assert found["weighted_homophily"] == pytest.approx(3 / 14)
    assert found["bad_neighbour_ratio"] == pytest.approx(3 / 4)


def test_nothing_is_reported_for_a_graph_without_edges():
    assert edge_diagnostics(sp.csr_array((4, 4)), [sp.eye_array(4, format="csr")], LABELS) == {}
