import numpy as np
import pytest
from scipy.sparse.csgraph import laplacian

from srnc_exp.features.boosted import BoostedFeatures
from srnc_exp.models.semi_supervised.manireg import ManiReg
from srnc_exp.nn.ops.descriptors import stored
from srnc_exp.numerics.scaling import dense
from tests.planted import planted_case


@pytest.mark.parametrize("features", [lambda task: task, BoostedFeatures()], ids=["raw", "boosted"])
def test_equals_the_kernel_solution_of_laplacian_least_squares(features):
    task, model = features(planted_case().task), ManiReg(ambient_weight=0.01, intrinsic_weight=3)
    model.fit(task)
    rows = dense(stored(task.source.descriptors)).astype(float)
    kernel, size, labelled = rows @ rows.T, 160, len(task.train)
    roughness = laplacian(task.source.edges, normed=True).toarray()
    targets = np.zeros((size, 4))
    targets[task.train.nodes] = np.eye(4)[task.train.labels] - 0.25
    picked = np.diag(targets.any(axis=1))
    system = picked @ kernel + labelled * (0.01 * np.eye(size) + 3 / size * roughness @ kernel)
    expected = kernel @ np.linalg.solve(system, targets)
    np.testing.assert_allclose(rows @ model.weight_, expected, atol=1e-3)
