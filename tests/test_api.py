import numpy as np
import pytest

import srnc_exp
from tests.planted import planted_dataset

GCN = ["model=gcn", "shift=none", "model.epochs=20", "threads=1"]
POINTS = np.eye(4)


def test_integer_labels_come_back_as_they_were_given():
    dataset = planted_dataset()
    truth = 10 * dataset.labels + 5
    labels = np.where(np.arange(160) < 60, truth, -1)
    found = [
        srnc_exp.fit(dataset.features, labels, edges, overrides=GCN).predict()
        for edges in (dataset.adjacency, np.array(dataset.adjacency.nonzero()))
    ]
    assert found[0].classes.tolist() == [5, 15, 25, 35]
    assert (found[0].labels == truth).mean() > 0.9
    np.testing.assert_array_equal(found[0].probabilities, found[1].probabilities)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.ones(4), [0, 1, 0, 1]), "rows × columns"),
        ((POINTS * np.nan, [0, 1, 0, 1]), "finite"),
        (([["a"]], [0]), "must be numbers"),
        ((POINTS, [0, 1]), "4 integers"),
        ((POINTS, list("abab")), "4 integers"),
        ((POINTS, [-1] * 4), "two classes"),
        ((POINTS, [0, 1, 0, 1], [[0], [4]]), "from 0 to 3"),
    ],
)
def test_bad_arrays(arguments, message):
    with pytest.raises(srnc_exp.UsageError, match=message):
        srnc_exp.fit(*arguments, overrides=GCN)


def test_overrides_are_a_list():
    with pytest.raises(srnc_exp.UsageError, match="as a list"):
        srnc_exp.run("model=gcn")
