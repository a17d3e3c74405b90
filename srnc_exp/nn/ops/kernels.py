"""The only calls of torch operations that it does not promise to keep.

Each has a public twin. It is tried once against that twin, which takes over if it is gone or gives
another answer, so a new version of torch can slow a run but not break it. docs/performance.md gives
what they gain.
"""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor

ELU_ALPHA = 1.6732632423543772
Kernel = Callable[..., Tensor]


def _checked(private: Kernel, public: Kernel, num_tensors: int) -> Kernel:
    @cache
    def chosen() -> Kernel:
        def answer(kernel: Kernel) -> Tensor:
            values = torch.arange(num_tensors * 256, dtype=torch.float32, device="cpu").sin()
            return kernel(*values.view(num_tensors, 16, 16))

        try:
            return private if torch.allclose(answer(private), answer(public), atol=1e-4) else public
        except (AttributeError, RuntimeError, TypeError):
            return public

    return lambda *tensors: chosen()(*tensors)


def _onednn_product(left: Tensor, right: Tensor) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(left, right.T, None, "none", [], "")


def _fused_relu_slope(slope: Tensor, output: Tensor, into: Tensor) -> Tensor:
    return torch.ops.aten.threshold_backward.grad_input(slope, output, 0, grad_input=into)


def _relu_slope(slope: Tensor, output: Tensor, into: Tensor) -> Tensor:
    return torch.mul(slope, output > 0, out=into)


def _fused_elu_slope(slope: Tensor, output: Tensor, into: Tensor) -> Tensor:
    backward = torch.ops.aten.elu_backward.grad_input
    return backward(slope, ELU_ALPHA, 1, 1, True, output, grad_input=into)


def _elu_slope(slope: Tensor, output: Tensor, into: Tensor) -> Tensor:
    return torch.mul(slope, torch.where(output > 0, 1, output + ELU_ALPHA), out=into)


cpu_product = _checked(_onednn_product, torch.matmul, 2)
# The slope at an activation's input, from the slope at its output and that output, into a buffer.
relu_slope = _checked(_fused_relu_slope, _relu_slope, 3)
elu_slope = _checked(_fused_elu_slope, _elu_slope, 3)
