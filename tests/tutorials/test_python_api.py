import numpy as np

from tests.tutorials.pages import blocks


def test_python_api():
    names = {}
    exec("\n".join(blocks("reference/python-api.md", "python")), names)
    truth, found = names["truth"], names["found"]
    assert names["result"].metrics["test"]["micro_f1"] > 0.8
    assert (found.labels == np.where(truth < 2, truth, -1)).mean() > 0.9
    assert names["later"].labels.tolist() == found.labels[:5].tolist()
    np.testing.assert_array_equal(names["again"].labels, found.labels)
    assert names["gcn"].result.metrics["test"]["micro_f1"] > 0.9
