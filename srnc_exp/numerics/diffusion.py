"""Spreading values along a graph's edges."""

import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.numerics.scaling import reciprocal

_MOST_EDGE_VISITS = 50_000_000
_FEW_EDGES, _COLUMNS_PER_THREAD = 100_000, 8  # below these, another thread gains nothing


def normalised(adjacency: sp.csr_array, self_loops: float = 1.0) -> sp.csr_array:
    """D^-1/2 (A + self_loops I) D^-1/2."""
    loops = self_loops * sp.eye_array(adjacency.shape[0], format="csr", dtype=np.float32)
    looped = sp.csr_array(adjacency + loops, dtype=np.float32)
    scale = reciprocal(np.sqrt(looped.sum(axis=1)))
    looped.data *= scale.repeat(np.diff(looped.indptr))
    looped.data *= scale[looped.indices]
    return looped


def page_rank(step: sp.csr_array, start: np.ndarray, teleport: float, steps: int) -> np.ndarray:
    """Personalised PageRank of each column, by power iteration."""

    def iterated(current: np.ndarray) -> np.ndarray:
        restart = current * teleport
        for _ in range(steps):
            current = step @ current
            current *= 1 - teleport
            current += restart
        return current

    threads = min(runtime.current().threads, math.prod(start.shape[1:]) // _COLUMNS_PER_THREAD)
    if threads < 2 or step.nnz < _FEW_EDGES:
        return iterated(start)
    with ThreadPoolExecutor(threads) as pool:  # SciPy's product uses one thread
        return np.hstack([*pool.map(iterated, np.array_split(start, threads, axis=1))])


def affordable_steps(adjacency: sp.csr_array, wanted: int) -> int:
    """Fewer on a graph of many edges, where each step is slow and usually reaches far."""
    return min(wanted, max(2, _MOST_EDGE_VISITS // max(adjacency.nnz, 1)))
