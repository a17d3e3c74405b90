from dataclasses import replace

import numpy as np

from srnc_exp.features.boosted import BoostedFeatures
from srnc_exp.models.supervised.mlp import Perceptron
from srnc_exp.nn.ops.descriptors import stored
from tests.planted import planted_case


def test_reads_the_boosted_rows_and_no_edge():
    task, model = BoostedFeatures()(planted_case().task), Perceptron(epochs=10)
    model.fit(task)
    plain = replace(task.target, features=stored(task.target.boosted), boosted=None, adjacency=None)
    expected = model.predict(task.target).probabilities
    np.testing.assert_allclose(model.predict(plain).probabilities, expected, atol=1e-5)
