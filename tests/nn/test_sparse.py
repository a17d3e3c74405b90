import numpy as np
import pytest
import scipy.sparse as sp
import torch

from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import SparseMatrix, drop_entries


# The second shape is tall and full enough for its transpose to be cut into pieces.
@pytest.mark.parametrize(("shape", "density"), [((7, 5), 0.3), ((2500, 4), 0.5), ((3, 3), 0)])
def test_products_and_gradients_equal_dense_ones(shape, density):
    csr = sp.random_array(shape, density=density, format="csr", dtype=np.float32, rng=0)
    weight = torch.randn(shape[1], 3, requires_grad=True)
    results = []
    for matrix in (SparseMatrix(csr), torch.tensor(csr.toarray())):
        product = matrix @ weight
        (gradient,) = torch.autograd.grad(product.square().mean(), weight, create_graph=True)
        (second_order,) = torch.autograd.grad(gradient.square().sum(), weight)
        results.append((product, gradient, second_order))
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


def test_dropped_entries_are_dropped_going_back_too():
    matrix = drop_entries(SparseMatrix(sp.csr_array(np.ones((6, 4), np.float32))), 0.5, True)
    kept = matrix @ torch.eye(4)
    assert set(kept.flatten().tolist()) == {0, 2}
    torch.testing.assert_close(matrix.T @ torch.eye(6), kept.T)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(rate):
    ones = torch.ones(999, 101)
    dropped = dropout(ones, rate, training=True)
    assert (dropped == 0).float().mean() == pytest.approx(rate, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.03)
    assert dropout(ones, rate, training=False) is ones
