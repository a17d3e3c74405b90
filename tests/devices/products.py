"""Sparse products take other ways off the CPU, so each device is held against SciPy."""

import numpy as np
import scipy.sparse as sp
import torch

from srnc_exp.nn.ops.sparse import SparseMatrix


def check_sparse_products(device, width):
    """The matrix has empty rows, repeated entries, and long rows or columns."""
    generator = np.random.default_rng(width)
    offsets = np.r_[0, np.cumsum([0, 9000, 3, 0, 1500, 1, 0])].astype(np.int32)
    columns = generator.integers(width, size=offsets[-1], dtype=np.int32)
    values = generator.standard_normal(len(columns), np.float32)
    matrix = sp.csr_array((values, columns, offsets), (len(offsets) - 1, width))
    there = SparseMatrix(matrix, device)
    for ours, theirs in [(there, matrix), (there.T, matrix.T)]:
        dense = generator.standard_normal((theirs.shape[1], 4), np.float32)
        product = ours @ torch.tensor(dense, device=device)
        np.testing.assert_allclose(product.cpu().numpy(), theirs @ dense, atol=1e-2)
