import numpy as np
import scipy.sparse as sp

from srnc_exp.commands.printing import describe_groups
from srnc_exp.review.groups import candidate_groups
from srnc_exp.task import Graph, NodePredictions

FEATURES = np.array([[0, 5, 1], [0, 6, 0], [8, 0, 1], [9, 0, 0], [13, 0, 1], [0, 0, 1]], np.float32)


def groups(text=None, names=None, columns=FEATURES, clusters=(0, 0, 7, 7, 7, 3)):
    predictions = np.array([0, 0, 1, 1, 1, 1])
    nodes = NodePredictions(
        np.array(list("abcdef")),
        np.full(6, ""),
        np.full(6, -1),
        predictions,
        np.eye(2)[predictions],
        ("known", "unknown"),
        clusters and np.array(clusters),
    )
    graph = Graph(FEATURES, None, np.arange(6), text and np.array(text, object))
    return candidate_groups(nodes, graph, columns, names)


def test_groups_come_largest_first_with_their_most_central_rows():
    found = groups()
    assert [(group["cluster"], group["size"]) for group in found] == [(7, 3), (3, 1)]
    assert [row["id"] for row in found[0]["typical"]] == ["d", "c", "e"]
    assert groups(clusters=None) == []


def test_keywords_are_the_words_that_the_other_rows_lack():
    found = groups(["my bill", "my bill", "coupon bill", "the coupon\x1b[2J", "coupon bill", ""])
    assert found[0]["keywords"][0] == "coupon"
    assert "bill" not in found[0]["keywords"]
    assert [row["id"] for row in found[0]["typical"]] == ["d", "c"]
    assert describe_groups(found)[2] == "    such as d: the coupon[2J"


def test_columns_stand_in_for_words():
    names = ("price", "age", "noise")
    assert groups(names=names)[0]["keywords"] == ["low age", "high price"]
    assert groups(names=names, columns=sp.csr_array(FEATURES))[0]["keywords"][0] == "price"
