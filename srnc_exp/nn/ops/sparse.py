"""Products of a constant sparse matrix with a dense tensor."""

from __future__ import annotations

import copy
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from srnc_exp import runtime
from srnc_exp.nn.ops.random import dropout
from srnc_exp.task import Matrix

CACHED_ROWS = 1024  # of 128 floats: half a megabyte
_ENTRIES_WORTH_A_PIECE = 32


class _Pattern:
    """Where a CSR matrix has entries."""

    def __init__(self, csr: sp.csr_array, device: str | torch.device, pieces: int = 1) -> None:
        """`csr` may stack several `pieces`, whose sum is the matrix."""
        self.csr, self.pieces = csr, pieces
        self.shape = (csr.shape[0] // pieces, csr.shape[1])
        self.columns = torch.tensor(csr.indices, device=device)
        self.offsets = torch.tensor(csr.indptr, dtype=self.columns.dtype, device=device)

    def product(self, values: Tensor, dense: Tensor) -> Tensor:
        # A summing embedding bag is a CSR product, and much the fastest that torch has on the CPU.
        sums = embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self.offsets,
            mode="sum",
            per_sample_weights=values,
            include_last_offset=True,
        )
        return sums if self.pieces == 1 else sums.view(self.pieces, self.shape[0], -1).sum(dim=0)

    @cached_property
    def transposed(self) -> tuple[_Pattern, Tensor]:
        """The transpose's pattern, and where each of its entries stands in this one."""
        csr, (height, width) = self.csr, self.shape
        rows = np.repeat(
            np.arange(csr.shape[0], dtype=csr.indices.dtype) % height, np.diff(csr.indptr)
        )
        # Each long row of a transpose would sweep the whole dense operand through the CPU's
        # cache. Cut into pieces by column, the rows of one piece all read the same small part.
        pieces, columns = -(-height // CACHED_ROWS), csr.indices
        if csr.nnz > _ENTRIES_WORTH_A_PIECE * pieces * width:
            columns = columns + rows // CACHED_ROWS * width
        else:
            pieces = 1
        positions = np.arange(csr.nnz, dtype=csr.indices.dtype)
        # By way of CSC, which keeps repeated entries apart.
        stacked = sp.csr_array(
            (positions, columns, csr.indptr), (csr.shape[0], pieces * width)
        ).tocsc()
        parts = stacked.data, stacked.indices % height, stacked.indptr
        flipped = sp.csr_array(parts, (pieces * width, height))
        device = self.columns.device
        return _Pattern(flipped, device, pieces), torch.tensor(flipped.data, device=device)


class SparseMatrix:
    """`matrix @ tensor`, with gradients of any order for the tensor and none for the matrix."""

    def __init__(
        self, csr: sp.csr_array, device: str | torch.device | None = None, symmetric: bool = False
    ) -> None:
        device = device or runtime.current().device
        self._pattern = _Pattern(csr, device)
        self._transpose: SparseMatrix | None = None
        self._symmetric = symmetric
        self.values = torch.tensor(csr.data, dtype=torch.float32, device=device)

    @property
    def shape(self) -> tuple[int, int]:
        return self._pattern.shape

    @property
    def T(self) -> SparseMatrix:
        if self._symmetric:
            return self
        if self._transpose is None:
            pattern, order = self._pattern.transposed
            self._transpose = self.with_values(self.values.index_select(0, order))
            self._transpose._pattern = pattern
        return self._transpose

    def with_values(self, values: Tensor) -> SparseMatrix:
        changed = copy.copy(self)
        changed.values, changed._transpose, changed._symmetric = values, None, False
        return changed

    def __matmul__(self, dense: Tensor) -> Tensor:
        if dense.requires_grad and torch.is_grad_enabled():
            return _Product.apply(self, dense)
        return self._pattern.product(self.values, dense)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: SparseMatrix, dense: Tensor) -> Tensor:
        context.matrix = matrix
        return matrix @ dense.detach()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        return None, context.matrix.T @ gradients[0]


Operand: TypeAlias = Tensor | SparseMatrix


def tensor(array: np.ndarray) -> Tensor:
    """The array on the run's device. On the CPU the two share their memory."""
    return torch.as_tensor(
        np.require(array, requirements=["C", "W"]), device=runtime.current().device
    )


def operand(matrix: Matrix) -> Operand:
    """Features as the left side of a product, sparse if they are."""
    if isinstance(matrix, np.ndarray):
        return tensor(matrix.astype(np.float32, copy=False))
    return SparseMatrix(matrix)


def drop_entries(matrix: Operand, rate: float, training: bool) -> Operand:
    """Dropout on features; for sparse ones, on the stored entries alone."""
    if isinstance(matrix, Tensor):
        return dropout(matrix, rate, training)
    return matrix.with_values(dropout(matrix.values, rate, True)) if training and rate else matrix
