"""Positive pointwise mutual information between nodes, from random walks."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.store.cache import cached

_STEPS_AT_ONCE = 2_000_000


def ppmi(adjacency: sp.csr_array, walks: int, length: int, contexts: int) -> sp.csr_array:
    """max(0, log p(j | i) / p(j)) for the `contexts` other nodes j that walks from i visit most.

    Each node starts `walks` walks of 1 to `length` steps, which ignore the edges' weights. The
    walks have a fixed seed, so the result depends on the graph alone.
    """

    def compute() -> sp.csr_array:
        generator, num_nodes = np.random.default_rng(0), adjacency.shape[0]
        block_size = max(1, _STEPS_AT_ONCE // (walks * length))
        totals, blocks = np.zeros(num_nodes), []
        for first in range(0, num_nodes, block_size):
            starts = np.arange(first, min(first + block_size, num_nodes))
            shares = _visit_shares(adjacency, starts, walks, length, generator)
            totals += shares.sum(axis=0)
            blocks.append(_most_visited(shares, starts, contexts, generator))
        kept = sp.vstack(blocks, format="csr")
        information = np.log(kept.data * totals.sum() / totals[kept.indices])
        kept.data = information.clip(min=0).astype(np.float32)
        kept.eliminate_zeros()
        return kept

    return cached("ppmi", [adjacency, walks, length, contexts], compute)


def _visit_shares(
    adjacency: sp.csr_array,
    starts: np.ndarray,
    walks: int,
    length: int,
    generator: np.random.Generator,
) -> sp.csr_array:
    """Starts × nodes: p(j | i). A row is empty where the start has no neighbour."""
    degrees = np.diff(adjacency.indptr)
    origins = np.repeat(np.arange(len(starts), dtype=np.int32), walks)
    places, lengths = starts[origins], generator.integers(1, length + 1, len(origins))
    visits = []
    for step in range(length):
        going = (lengths > step) & (degrees[places] > 0)
        origins, places, lengths = origins[going], places[going], lengths[going]
        picks = (generator.random(len(places)) * degrees[places]).astype(np.int64)
        places = adjacency.indices[adjacency.indptr[places] + picks]
        visits.append((origins, places))
    rows, columns = map(np.concatenate, zip(*visits, strict=True))
    shares = 1 / np.bincount(rows)[rows]
    return sp.csr_array((shares, (rows, columns)), (len(starts), len(degrees)))


def _most_visited(
    shares: sp.csr_array, starts: np.ndarray, count: int, generator: np.random.Generator
) -> sp.csr_array:
    entries = shares.tocoo()
    values = np.where(starts[entries.row] == entries.col, 0, entries.data)
    # One sort by row, then by falling share. Ties fall by chance, not to the lowest node number.
    order = np.argsort(2.0 * entries.row - values + 1e-7 * generator.random(len(values)))
    kept = order[np.arange(len(order)) - shares.indptr[entries.row] < count]
    kept = kept[values[kept] > 0]
    return sp.csr_array((values[kept], (entries.row[kept], entries.col[kept])), shares.shape)
