"""Products of a constant sparse matrix with a dense tensor."""

from __future__ import annotations

import copy
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.nn.ops.pattern import Pattern
from srnc_exp.nn.ops.random import dropout
from srnc_exp.task import Matrix


class SparseMatrix:
    """`matrix @ tensor`, with gradients of any order for the tensor and none for the matrix."""

    def __init__(self, csr: sp.csr_array, device: str | torch.device | None = None) -> None:
        device = device or runtime.current().device
        self._pattern = Pattern.of(csr, device)
        self._transpose: SparseMatrix | None = None
        self._symmetric = False
        self.values = torch.tensor(csr.data, dtype=torch.float32, device=device)

    @classmethod
    def linking(cls, first: Tensor, second: Tensor, size: int) -> SparseMatrix:
        """Ones that link each pair of nodes both ways, made without leaving their device."""
        cells = torch.cat([first * size + second, second * size + first]).sort().values
        starts = torch.arange(size + 1, device=cells.device) * size
        matrix = cls.__new__(cls)
        matrix._pattern = Pattern(cells % size, torch.searchsorted(cells, starts), size)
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
