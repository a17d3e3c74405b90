"""Random pairs of nodes, for losses that would otherwise sum over every pair."""

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp.nn.ops.sparse import tensor


def edge_pairs(edges: sp.csr_array) -> Tensor:
    """The two ends of each edge, 2 × edges."""
    return tensor(np.stack(edges.nonzero()).astype(np.int64))


def draw(pairs: Tensor, count: int) -> Tensor:
    """`count` of the pairs, with replacement; all of them if they are no more than that."""
    if pairs.shape[1] <= count:
        return pairs
    return pairs[:, torch.randint(pairs.shape[1], (count,), device=pairs.device)]


def random_pairs(first: Tensor, second: Tensor, count: int) -> Tensor:
    """Pairs of one of the nodes `first` and one of `second`. In a sparse graph, few are linked."""
    count = count if len(first) and len(second) else 0
    ends = [n[torch.randint(len(n) or 1, (count,), device=n.device)] for n in (first, second)]
    return torch.stack(ends)


def ends(values: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
    """The rows of `values` at each pair's first node, and at its second."""
    return values.index_select(0, pairs[0]), values.index_select(0, pairs[1])


def average(values: Tensor) -> Tensor:
    """The mean, and 0 where there are no pairs to average over."""
    return values.sum() / max(1, len(values))
