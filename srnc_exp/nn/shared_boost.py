"""Descriptors for a network in training, which boost each state of its weights only once.

Boosting the weights is most of an epoch's work, and validation, the next step and GLAM's draws
all ask for the same product.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from srnc_exp.nn.descriptors import Descriptors
from srnc_exp.nn.sparse import operand
from srnc_exp.task import Boosted, Matrix


class _Boost(NamedTuple):
    origin: Matrix | None
    weight: Tensor
    boosted: Tensor


_latest = WeakTensorKeyDictionary()  # the last _Boost of each weight, for as long as it lives


@dataclass(frozen=True, eq=False)
class SharedDescriptors(Descriptors):
    origin: Matrix | None = None  # what `reference` was made from: the same for every set of nodes

    @classmethod
    def of(cls, rows: Matrix | Boosted) -> SharedDescriptors:
        if isinstance(rows, Boosted):
            return cls(operand(rows.left), operand(rows.reference), rows.reference)
        return cls(operand(rows))

    def boost(self, weight: Tensor) -> Tensor:
        if self.reference is None:
            return weight
        last, values = _latest.get(weight), weight.detach()
        if not (last and last.origin is self.origin and torch.equal(last.weight, values)):
            last = _latest[weight] = _Boost(self.origin, values.clone(), super().boost(values))
        return _WithGradient.apply(self, weight, last.boosted)


class _WithGradient(torch.autograd.Function):
    """Rᵀ R is symmetric, so boosting is its own gradient."""

    @staticmethod
    def forward(context: Any, rows: Descriptors, weight: Tensor, boosted: Tensor) -> Tensor:
        context.rows = rows
        return boosted.detach()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor, None]:
        return None, Descriptors.boost(context.rows, gradients[0]), None
