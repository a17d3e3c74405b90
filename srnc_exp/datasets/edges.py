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
