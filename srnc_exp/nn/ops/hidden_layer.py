"""dropout(activation(Â X W₁ + b)) W₂, a block of rows at a time, forwards and backwards.

A block stays in the CPU's cache through all of its steps, and only the activations are stored.
Left to autograd, each step would write a nodes × hidden matrix to memory and read it again.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from srnc_exp.nn.backbone import Linear
from srnc_exp.nn.ops.kernels import ELU_ALPHA, cpu_product, elu_slope, relu_slope
from srnc_exp.nn.ops.pattern import CACHED_ROWS
from srnc_exp.nn.ops.propagation import FirstLayerInput
from srnc_exp.nn.ops.random import kept_units

# Drawing dropout's masks is slow, so later blocks reuse those of the first ones.
# Every unit is still dropped at the same rate, and anew at each step.
MASKED_BLOCKS = 4
_FEW = 16  # columns, below which oneDNN gains nothing
_LAMBDA = 1.0507009873554805  # SELU is ELU times this


class Activation(NamedTuple):
    apply: Callable[[Tensor], Tensor]  # in place, and short of `scale`
    back: Callable[[Tensor, Tensor, Tensor], Tensor]  # of the output's slope, the output, a buffer
    scale: float = 1.0


def _elu(values: Tensor) -> Tensor:
    # Twice as fast as torch's own, whose expm1 is slow.
    below = values.clamp(max=0).mul_(math.log2(math.e)).exp2_().sub_(1)
    return values.relu_().add_(below, alpha=ELU_ALPHA)


RELU, SELU = Activation(Tensor.relu_, relu_slope), Activation(_elu, elu_slope, _LAMBDA)


def through_hidden(
    inputs: FirstLayerInput, first: Linear, activation: Activation, dropout: float, second: Tensor
) -> Tensor:
    """It has no second derivative."""
    if inputs.is_dense:
        rows, weight = inputs.features, first.weight
    else:
        rows, weight = inputs.times(first.weight), None
    size = CACHED_ROWS * torch.get_num_threads() if second.is_cpu else max(rows.shape[0], 1)
    masks: tuple[Tensor, ...] = ()
    scale = activation.scale
    if dropout:
        like = first.bias.expand(min(rows.shape[0], MASKED_BLOCKS * size), -1)
        # The factor waits for the second layer, as `back` reads the activations unscaled.
        kept, factor = kept_units(like, dropout)
        masks, scale = kept.split(size), scale * factor
    plan = _Plan(activation, size, masks, torch.is_grad_enabled())
    return _Blockwise.apply(plan, rows, weight, first.bias, second * scale)


class _Plan(NamedTuple):
    activation: Activation
    size: int  # rows in a block
    masks: tuple[Tensor, ...]
    will_go_back: bool

    def drop(self, number: int, block: Tensor) -> Tensor:
        if self.masks:
            mask = self.masks[number % MASKED_BLOCKS]
            block.mul_(mask if mask.shape == block.shape else mask[: len(block)])
        return block

    def product(self, left: Tensor, right: Tensor) -> Tensor:
        """oneDNN is twice as fast as MKL on AMD's processors, but compiles for each new shape."""
        sides = (*left.shape, right.shape[1])
        if left.is_cpu and self.size in sides and min(sides) >= _FEW:
            return cpu_product(left, right)
        return left @ right


class _Blockwise(torch.autograd.Function):
    """With no `weight`, `rows` are multiplied by it already, and are overwritten."""

    @staticmethod
    def forward(
        context: Any, plan: _Plan, rows: Tensor, weight: Tensor | None, bias: Tensor, second: Tensor
    ) -> Tensor:
        outputs, kept, narrow = [], [], by_columns(second)
        for number, block in enumerate(rows.detach().split(plan.size)):
            hidden = block if weight is None else plan.product(block, weight)
            hidden = plan.drop(number, plan.activation.apply(hidden.add_(bias)))
            outputs.append(plan.product(hidden, narrow))
            if plan.will_go_back:
                kept.append(hidden)
        context.plan = plan
        context.save_for_backward(None if weight is None else rows, second, *kept)
        return torch.cat(outputs)

    @staticmethod
    @once_differentiable
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        plan, (rows, second, *kept) = context.plan, context.saved_tensors
        slopes, width = gradients[0].contiguous(), len(second)
        to_bias, to_second = second.new_zeros(width), second.new_zeros(second.shape[1], width)
        to_rows = second.new_empty(len(slopes), width) if rows is None else None
        to_weight = None if rows is None else second.new_zeros(rows.shape[1], width)
        for number, hidden in enumerate(kept):
            span = slice(number * plan.size, (number + 1) * plan.size)
            to_second += plan.product(slopes[span].T, hidden)
            slope = plan.product(slopes[span], second.T)
            slope = plan.activation.back(slope, hidden, slope if to_rows is None else to_rows[span])
            to_bias += plan.drop(number, slope).sum(dim=0)
            if rows is not None:
                to_weight += plan.product(rows[span].T, slope)
        return None, to_rows, to_weight, to_bias, to_second.T


def by_columns(weight: Tensor) -> Tensor:
    """The same matrix, in the layout by which a product with few columns is thrice as fast."""
    return weight.T.contiguous().T
