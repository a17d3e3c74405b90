import math

import numpy as np
import pytest
import torch

from srnc_exp.models.graph_learning.g3nn import G3NN, block_likelihood
from srnc_exp.nn.ops.sparse import SparseMatrix
from tests.planted import planted_case, tiny_graph


def test_block_likelihood_worked_out_on_paper():
    # Two of the path's three edges stay within a class, and so do half of all pairs.
    edges = SparseMatrix(tiny_graph(np.eye(4), [(0, 1), (1, 2), (2, 3)]).edges)
    expected = (2 * math.log(0.8) + math.log(0.1)) / 3 + (math.log(0.2) + math.log(0.9)) / 2
    assert block_likelihood(torch.eye(2)[[0, 0, 1, 1]], edges, 0.8, 0.1) == pytest.approx(expected)


def test_the_bound_alone_teaches_the_posterior_the_classes():
    task, model = planted_case().task, G3NN(epochs=40, supervised_weight=0)
    model.fit(task)
    predicted = model.predict(task.target).labels
    assert (predicted[80:] == np.arange(80, 160) % 4).mean() > 0.85
