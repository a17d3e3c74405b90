"""LDS's independent Bernoulli edges: sampling them, and the gradient that comes back through one.

Only the probabilities are nodes × nodes. A sample is sparse, and its gradient has low rank.
"""

import math

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.nn.ops.kernels import cpu_product
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor

_RARE = 1 / 256


class SampledGraph:
    """The GCN operator of one sample A. It remembers each product A v that it forms."""

    def __init__(self, adjacency: SparseMatrix) -> None:
        self._adjacency = adjacency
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
        self._keep_likely(tensor(edges))

    def sample(self) -> SparseMatrix:
        """An exact draw that visits the likely pairs, and by thinning a few of the others."""
        size = len(self.probabilities)
        # Geometric gaps mark each cell with probability _RARE; so many gaps pass the last cell.
        uniform = torch.rand(int(1.1 * _RARE * size**2) + 1000, device=self._likely.device)
        marked = (uniform.neg_().log1p_() / math.log1p(-_RARE)).long().add_(1).cumsum(0) - 1
        chances = self._at(marked.clamp_(max=size**2 - 1))  # the last cell is always empty
        rare = marked[(chances <= _RARE) & (_RARE * torch.rand_like(chances) < chances)]
        cells = torch.cat([rare, self._likely[torch.rand_like(self._chances) < self._chances]])
        return SparseMatrix.linking(cells // size, cells % size, size)

    def descend(self, loss: Tensor, graphs: list[SampledGraph], rate: float) -> None:
        """A projected step along the straight-through gradient: that of the samples themselves."""
        products = [product for graph in graphs for product in graph.products]
        slopes = torch.cat(torch.autograd.grad(loss, products, materialize_grads=True), dim=1)
        factors = torch.cat([factor for graph in graphs for factor in graph.factors], dim=1)
        # For y = A v the gradient is (∂loss/∂y) vᵀ, and one probability stands for both directions.
        left, right = torch.cat([slopes, factors], dim=1), torch.cat([factors, slopes], dim=1)
        height, product = (256, cpu_product) if left.is_cpu else (4096, torch.matmul)
        likely = []
        for start in range(0, len(left), height):
            rows = slice(start, start + height)
            block = self.probabilities[rows, start:]
            block.sub_(product(left[rows], right[start:].T), alpha=rate).clamp_(0, 1)
            block[:, :height].triu_(1)
            cells = _likely_cells(block)
            row, column = cells // block.shape[1], cells % block.shape[1]
            likely.append((row + start) * len(left) + column + start)
        self._keep_likely(torch.cat(likely))

    def _keep_likely(self, cells: Tensor) -> None:
        self._likely, self._chances = cells, self._at(cells)

    def _at(self, cells: Tensor) -> Tensor:
        """Cells are numbered row by row."""
        return self.probabilities.view(-1).index_select(0, cells)


def _likely_cells(block: Tensor) -> Tensor:
    if block.is_cpu:  # where NumPy's search is the faster
        return torch.from_numpy(np.flatnonzero(block.numpy() > _RARE))
    return (block > _RARE).flatten().nonzero().flatten()
