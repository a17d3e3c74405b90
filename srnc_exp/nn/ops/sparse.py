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
_GPU_RUN = 128  # entries that one thread of a GPU adds up


class _Pattern:
    """Where a CSR matrix has entries."""

    def __init__(self, columns: Tensor, offsets: Tensor, width: int, pieces: int = 1) -> None:
        """The rows may stack several `pieces`, whose sum is the matrix."""
        self.columns, self.offsets, self.pieces = columns, offsets.to(columns.dtype), pieces
        self.shape = ((len(offsets) - 1) // pieces, width)
        self._runs: tuple[Tensor, Tensor] | None = None  # where each starts, and each row's first

    @classmethod
    def of(cls, csr: sp.csr_array, device: str | torch.device, pieces: int = 1) -> _Pattern:
        columns, offsets = (torch.tensor(part, device=device) for part in (csr.indices, csr.indptr))
        pattern = cls(columns, offsets, csr.shape[1], pieces)
        if columns.is_cuda and np.diff(csr.indptr).max(initial=0) > 8 * _GPU_RUN:
            pattern._cut_long_rows()
        return pattern

    def _cut_long_rows(self) -> None:
        """A GPU gives each row to one thread, so all would wait for a common word or a hub."""
        cuts = torch.arange(0, len(self.columns), _GPU_RUN).to(self.offsets)
        starts = torch.cat([self.offsets, cuts]).sort().values
        self._runs = starts, torch.searchsorted(starts, self.offsets)

    def product(self, values: Tensor, dense: Tensor) -> Tensor:
        # A summing embedding bag is a CSR product, and much the fastest that torch has on the CPU.
        sums = embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self._runs[0] if self._runs else self.offsets,
            mode="sum",
            per_sample_weights=values,
            include_last_offset=True,
        )
        if self._runs:
            sums = torch.segment_reduce(sums, "sum", offsets=self._runs[1], unsafe=True)
        return sums if self.pieces == 1 else sums.view(self.pieces, self.shape[0], -1).sum(dim=0)

    @cached_property
    def transposed(self) -> tuple[_Pattern, Tensor]:
        """The transpose's pattern, and where each of its entries stands in this one."""
        columns, offsets = self.columns.cpu().numpy(), self.offsets.cpu().numpy()
        (height, width), stacked_rows = self.shape, len(offsets) - 1
        rows = np.repeat(np.arange(stacked_rows, dtype=columns.dtype) % height, np.diff(offsets))
        # Each long row of a transpose would sweep the whole dense operand through the CPU's
        # cache. Cut into pieces by column, the rows of one piece all read the same small part.
        pieces = -(-height // CACHED_ROWS)
        if self.columns.is_cpu and len(columns) > _ENTRIES_WORTH_A_PIECE * pieces * width:
            columns = columns + rows // CACHED_ROWS * width
        else:
            pieces = 1
        positions = np.arange(len(columns), dtype=columns.dtype)
        # By way of CSC, which keeps repeated entries apart.
        stacked = sp.csr_array(
            (positions, columns, offsets), (stacked_rows, pieces * width)
        ).tocsc()
        parts = stacked.data, stacked.indices % height, stacked.indptr
        flipped = sp.csr_array(parts, (pieces * width, height))
        device = self.columns.device
        return _Pattern.of(flipped, device, pieces), torch.tensor(flipped.data, device=device)


class SparseMatrix:
    """`matrix @ tensor`, with gradients of any order for the tensor and none for the matrix."""

    def __init__(
        self, csr: sp.csr_array, device: str | torch.device | None = None, symmetric: bool = False
    ) -> None:
        device = device or runtime.current().device
        self._pattern = _Pattern.of(csr, device)
        self._transpose: SparseMatrix | None = None
        self._symmetric = symmetric
        self.values = torch.tensor(csr.data, dtype=torch.float32, device=device)

    @classmethod
    def linking(cls, first: Tensor, second: Tensor, size: int) -> SparseMatrix:
        """Ones that link each pair of nodes both ways, made without leaving their device."""
        cells = torch.cat([first * size + second, second * size + first]).sort().values
        starts = torch.arange(size + 1, device=cells.device) * size
        matrix = cls.__new__(cls)
        matrix._pattern = _Pattern(cells % size, torch.searchsorted(cells, starts), size)
        matrix._transpose, matrix._symmetric = None, True
        matrix.values = torch.ones(len(cells), device=cells.device)
        return matrix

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
