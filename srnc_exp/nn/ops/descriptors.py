"""Products with `Graph.descriptors`, which may be boosted features and so never a stored matrix."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from srnc_exp import runtime
from srnc_exp.nn.ops.sparse import Operand, drop_entries, operand, tensor
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Boosted, Matrix

_BLOCK = 256
_CACHED_COLUMNS = 32  # the width at which a sparse product is fastest
_DENSE_SPEED = 3  # entries of a dense product that cost as much as one of each sparse factor


class _Boost(NamedTuple):
    origin: Matrix | None
    weight: Tensor
    boosted: Tensor


_latest = WeakTensorKeyDictionary()  # the last _Boost of each trained weight, while it lives


@dataclass(frozen=True, eq=False)
class Descriptors:
    """Some nodes' rows as the left side of a product: `left`, or `left` Rᵀ R for a reference R."""

    left: Operand
    reference: Operand | None = None
    origin: Matrix | None = None  # what `reference` was made from: the same for every set of nodes

    @classmethod
    def of(cls, rows: Matrix | Boosted) -> Descriptors:
        if isinstance(rows, Boosted):
            return cls(operand(rows.left), operand(rows.reference), rows.reference)
        return cls(operand(rows))

    def times(self, weight: Tensor, input_dropout: float = 0, training: bool = False) -> Tensor:
        """Dropout removes a node's own entries, so it comes before any boosting."""
        return drop_entries(self.left, input_dropout, training) @ self.boost(weight)

    def boost(self, weight: Tensor) -> Tensor:
        """Most of an epoch's work, so validation and the next step share one product."""
        if self.reference is None:
            return weight
        if not weight.requires_grad:
            return self._co_occurrences(weight)
        last, values = _latest.get(weight), weight.detach()
        if not (last and last.origin is self.origin and torch.equal(last.weight, values)):
            last = _latest[weight] = _Boost(self.origin, values.clone(), self.boost(values))
        return _WithGradient.apply(self, weight, last.boosted)

    @cached_property
    def _co_occurrences(self) -> Callable[[Tensor], Tensor]:
        """The product with Rᵀ R, which is multiplied out if it has few entries next to R."""
        reference = self.reference
        assert reference is not None

        def by_factors(weight: Tensor) -> Tensor:
            parts = weight.split(_CACHED_COLUMNS, dim=1) if weight.is_cpu else [weight]
            return torch.cat([reference.T @ (reference @ part) for part in parts], dim=1)

        width = reference.shape[1]
        entries = reference if isinstance(reference, Tensor) else reference.values
        if width**2 > _DENSE_SPEED * entries.numel():
            return by_factors
        # Not the runtime's device: a GPU's backward pass has a thread of its own, with no runtime.
        return by_factors(torch.eye(width, device=entries.device)).matmul

    def products_with(self, left_rows: Matrix) -> Tensor:
        """Inner products, these nodes × others, from the others' rows of `left`."""
        return self.times(self.boost(tensor(dense(left_rows)).T))


class _WithGradient(torch.autograd.Function):
    """Rᵀ R is symmetric, so boosting is its own gradient."""

    @staticmethod
    def forward(context: Any, rows: Descriptors, weight: Tensor, boosted: Tensor) -> Tensor:
        context.rows = rows
        return boosted.detach()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor, None]:
        return None, context.rows.boost(gradients[0]), None


def stored(rows: Matrix | Boosted) -> Matrix:
    """The rows as a matrix. Boosted rows are dense, so this suits few rows or few columns."""
    if not isinstance(rows, Boosted):
        return rows
    result = np.empty(rows.shape, np.float32)
    for where, block in _blocks(rows):
        result[where] = block.cpu().numpy()
    return result


def row_lengths(rows: Boosted) -> np.ndarray:
    squares = np.zeros(rows.shape[0], np.float32)
    for (which_rows, _), block in _blocks(rows):
        squares[which_rows] += block.square().sum(dim=1).cpu().numpy()
    return np.sqrt(squares)


def _blocks(rows: Boosted) -> Iterator[tuple[tuple[slice, slice], Tensor]]:
    """The matrix in blocks of rows or of columns, whichever are fewer, and where each lies."""
    factors, (num_rows, width) = Descriptors.of(rows), rows.shape
    total = min(num_rows, width)
    for start in range(0, total, _BLOCK):
        stop = min(start + _BLOCK, total)
        if num_rows <= width:
            block = factors.boost(tensor(dense(rows.left[start:stop])).T).T
            yield (slice(start, stop), slice(None)), block
        else:
            block = factors.times(tensor(np.eye(width, stop - start, -start, np.float32)))
            yield (slice(None), slice(start, stop)), block
        runtime.progress("boosting", stop, total)
