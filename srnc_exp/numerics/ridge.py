"""Ridge regression on sparse rows."""

import numpy as np
import scipy.sparse as sp

_STEPS = 15


def ridge(rows: sp.csr_array, centred: np.ndarray, penalty: float = 1.0) -> np.ndarray:
    """Columns × targets, by conjugate gradients in the dual. The rows have about unit length."""
    residual, transposed = centred, sp.csr_array(rows.T)
    duals, step, error = np.zeros_like(residual), residual, (residual**2).sum(axis=0) + 1e-12
    for _ in range(_STEPS):
        image = rows @ (transposed @ step) + penalty * step
        length = error / ((step * image).sum(axis=0) + 1e-12)
        duals, residual = duals + length * step, residual - length * image
        last, error = error, (residual**2).sum(axis=0) + 1e-12
        step = residual + error / last * step
    return transposed @ duals
