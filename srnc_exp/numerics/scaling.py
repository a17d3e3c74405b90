"""Row and column scaling of dense and sparse matrices."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.task import Matrix


def scale_rows(matrix: Matrix, factors: np.ndarray) -> Matrix:
    if isinstance(matrix, np.ndarray):
        return (matrix * factors[:, None]).astype(np.float32, copy=False)
    values = (matrix.data * np.repeat(factors, np.diff(matrix.indptr))).astype(np.float32)
    return sp.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / values, and 0 where that is undefined."""
    return np.divide(1, values, out=np.zeros(values.shape, np.float32), where=values != 0)


def unit_rows(matrix: Matrix) -> Matrix:
    """Rows of unit L2 length; a row of zeros stays one."""
    return scale_rows(matrix, reciprocal(np.sqrt((matrix * matrix).sum(axis=1))))


def dense(matrix: Matrix) -> np.ndarray:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
