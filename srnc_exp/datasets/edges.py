"""From lists of links to an adjacency matrix."""

import numpy as np
import scipy.sparse as sp


def undirected(senders: np.ndarray, receivers: np.ndarray, num_nodes: int) -> sp.csr_array:
    """Unweighted edges in both directions, without self-loops or repeats."""
    distinct = senders != receivers
    senders, receivers = (end[distinct].astype(np.int32) for end in (senders, receivers))
    ends = np.r_[senders, receivers], np.r_[receivers, senders]
    adjacency = sp.csr_array((np.ones(len(ends[0]), np.float32), ends), (num_nodes, num_nodes))
    adjacency.data[:] = 1
    return adjacency


def weighted(
    senders: np.ndarray, receivers: np.ndarray, weights: np.ndarray, num_nodes: int, directed: bool
) -> sp.csr_array:
    """An adjacency matrix without self-loops. Of an edge's repeats, the heaviest counts."""
    keys = receivers.astype(np.int64) * num_nodes + senders
    order = np.lexsort((-weights, keys))
    kept = order[np.diff(keys[order], prepend=-1) != 0]
    kept = kept[(senders[kept] != receivers[kept]) & (weights[kept] > 0)]
    ends = (receivers[kept].astype(np.int32), senders[kept].astype(np.int32))
    adjacency = sp.csr_array((weights[kept].astype(np.float32), ends), (num_nodes, num_nodes))
    return adjacency if directed else adjacency.maximum(adjacency.T)
