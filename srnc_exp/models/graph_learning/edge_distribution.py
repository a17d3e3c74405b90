"""LDS's independent Bernoulli edges: sampling them, and the gradient that comes back through one.

Only the probabilities are nodes × nodes. A sample is sparse, and its gradient has low rank.
"""

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor

_RARE = 1 / 256
_BLOCK_ROWS = 256


class SampledGraph:
    """The GCN operator of one sample A. It remembers each product A v that it forms."""

    def __init__(self, adjacency: sp.csr_array) -> None:
        self._adjacency = SparseMatrix(adjacency, symmetric=True)
        self.factors: list[Tensor] = []
        self.products: list[Tensor] = []
        ones = torch.ones(adjacency.shape[0], 1, device=runtime.current().device)
        self._scale = self._with_loops(ones.requires_grad_()).rsqrt()

    def __matmul__(self, values: Tensor) -> Tensor:
        return self._scale * self._with_loops(self._scale * values)

    def _with_loops(self, values: Tensor) -> Tensor:
        self.factors.append(values.detach())
        self.products.append(self._adjacency @ values)
        return self.products[-1] + values


class EdgeDistribution:
    """One probability per pair of nodes, above the diagonal of `probabilities`."""

    def __init__(self, start: sp.csr_array) -> None:
        size, device = start.shape[0], runtime.current().device
        self.probabilities = torch.zeros(size, size, device=device)
        edges = np.ravel_multi_index(sp.triu(start + start.T, 1).nonzero(), (size, size))
        self.probabilities.view(-1)[tensor(edges)] = 1
        self._keep_likely(edges)
        self._generator = runtime.generator("edges")

    def sample(self) -> sp.csr_array:
        """An exact draw that visits the likely pairs, and by thinning a few of the others."""
        size, generator = len(self.probabilities), self._generator
        # Geometric gaps mark each cell with probability _RARE; so many gaps pass the last cell.
        gaps = generator.geometric(_RARE, int(1.1 * _RARE * size**2) + 1000)
        marked = gaps.cumsum() - 1
        marked = marked[marked // size < marked % size]
        chances = self._at(marked)
        rare = marked[(chances <= _RARE) & (_RARE * generator.random(len(chances)) < chances)]
        likely = self._likely[generator.random(len(self._likely), np.float32) < self._chances]
        senders, receivers = np.divmod(np.r_[rare, likely], size)
        return undirected(senders, receivers, size)

    def descend(self, loss: Tensor, graphs: list[SampledGraph], rate: float) -> None:
        """A projected step along the straight-through gradient: that of the samples themselves."""
        products = [product for graph in graphs for product in graph.products]
        slopes = torch.cat(torch.autograd.grad(loss, products, materialize_grads=True), dim=1)
        factors = torch.cat([factor for graph in graphs for factor in graph.factors], dim=1)
        # For y = A v the gradient is (∂loss/∂y) vᵀ, and one probability stands for both directions.
        left, right = torch.cat([slopes, factors], dim=1), torch.cat([factors, slopes], dim=1)
        likely = []
        for start in range(0, len(left), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            block = self.probabilities[rows, start:]
            block.addmm_(left[rows], right[start:].T, alpha=-rate).clamp_(0, 1)
            block[:, :_BLOCK_ROWS].triu_(1)
            row, column = np.divmod(_likely_cells(block), block.shape[1])
            likely.append((row + start) * len(left) + column + start)
        self._keep_likely(np.concatenate(likely))

    def _keep_likely(self, cells: np.ndarray) -> None:
        self._likely, self._chances = cells, self._at(cells)

    def _at(self, cells: np.ndarray) -> np.ndarray:
        """Cells are numbered row by row."""
        return self.probabilities.view(-1).index_select(0, tensor(cells)).cpu().numpy()


def _likely_cells(block: Tensor) -> np.ndarray:
    # NumPy's search is the faster on a CPU. From a GPU, only the few cells found are copied.
    if block.is_cpu:
        return np.flatnonzero(block.numpy() > _RARE)
    return (block > _RARE).flatten().nonzero().flatten().cpu().numpy()
