"""Sums and inner products along a fixed set of links, for several heads, with no message stored.

Each of the two is the other's gradient.
"""

from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp.nn.ops.sparse import SparseMatrix, tensor

_CACHED_NUMBERS = 1 << 16  # in a block of gathered rows


class Links:
    """The entries of a CSR matrix, in its order: a row receives, and a column sends."""

    def __init__(self, pattern: sp.csr_array) -> None:
        self._matrix = SparseMatrix(pattern)
        self.rows = tensor(np.repeat(np.arange(pattern.shape[0]), np.diff(pattern.indptr)))
        self.columns = tensor(pattern.indices).long()

    @classmethod
    def among(cls, pairs: Tensor, num_nodes: int) -> "Links":
        """One link for each of the 2 × n `pairs`, repeats included, in another order."""
        rows, columns = pairs.cpu().numpy()
        starts = np.r_[0, np.bincount(rows, minlength=num_nodes).cumsum()]
        parts = np.ones(len(rows), np.float32), columns[np.argsort(rows)], starts
        return cls(sp.csr_array(parts, (num_nodes, num_nodes)))

    def sum(self, weights: Tensor, sending: Tensor) -> Tensor:
        """Links × heads and columns × heads × width give rows × heads × width."""
        return _Sum.apply(self, weights, sending)

    def products(self, receiving: Tensor, sending: Tensor) -> Tensor:
        """Rows × heads × width and columns × heads × width give links × heads."""
        return _Products.apply(self, receiving, sending)

    def _sum(self, weights: Tensor, values: Tensor, reverse: bool = False) -> Tensor:
        heads = map(self._matrix.with_values, weights.T.contiguous())
        sums = [
            (head.T if reverse else head) @ own
            for head, own in zip(heads, values.transpose(0, 1), strict=True)
        ]
        return torch.stack(sums, dim=1)

    def _products(self, receiving: Tensor, sending: Tensor) -> Tensor:
        _, heads, width = sending.shape
        receiving, sending = receiving.flatten(1).contiguous(), sending.flatten(1).contiguous()
        # A matrix product adds up short runs of numbers several times faster than `sum` does.
        by_head = torch.eye(heads).to(sending).repeat_interleave(width, dim=0)
        block = max(1, _CACHED_NUMBERS // (heads * width) if sending.is_cpu else len(self.rows))
        return torch.cat(
            [
                receiving.index_select(0, rows).mul_(sending.index_select(0, columns)) @ by_head
                for rows, columns in zip(
                    self.rows.split(block), self.columns.split(block), strict=True
                )
            ]
        )


def selector(rows: np.ndarray, height: int) -> SparseMatrix:
    """`selector(rows, len(values)) @ values` is `values[rows]`, with a much faster gradient."""
    parts = np.ones(len(rows), np.float32), rows, np.arange(len(rows) + 1, dtype=rows.dtype)
    return SparseMatrix(sp.csr_array(parts, (len(rows), height)))


class _Sum(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, links: Links, weights: Tensor, sending: Tensor) -> Tensor:
        context.links = links
        context.save_for_backward(weights, sending)
        return links._sum(weights.detach(), sending)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor, Tensor]:
        links, (weights, sending), (slope,) = context.links, context.saved_tensors, gradients
        return None, links._products(slope, sending), links._sum(weights.detach(), slope, True)


class _Products(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, links: Links, receiving: Tensor, sending: Tensor) -> Tensor:
        context.links = links
        context.save_for_backward(receiving, sending)
        return links._products(receiving, sending)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor, Tensor]:
        links, (receiving, sending), (slope,) = context.links, context.saved_tensors, gradients
        return None, links._sum(slope, sending), links._sum(slope, receiving, True)
