"""Adam through torch's functional form. `torch.optim.Adam` takes seconds to import its compiler."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(
        self, parameters: Iterable[Tensor], learning_rate: float, weight_decay: float = 0
    ) -> None:
        self.learning_rate, self.weight_decay = learning_rate, weight_decay
        self._slots = [
            (p, torch.zeros_like(p), torch.zeros_like(p), torch.zeros((), device=p.device))
            for p in parameters
            if p.requires_grad
        ]

    @torch.no_grad()
    def step(self) -> None:
        """Apply the gradients, and clear them."""
        slots = [
            (*slot, slot[0].grad.contiguous()) for slot in self._slots if slot[0].grad is not None
        ]
        if not slots:
            return
        parameters, means, squares, steps, gradients = map(list, zip(*slots, strict=True))
        adam(
            parameters,
            gradients,
            means,
            squares,
            [],
            steps,
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=self.learning_rate,
            weight_decay=self.weight_decay,
            eps=1e-8,
            maximize=False,
        )
        self.zero_grad()

    def zero_grad(self) -> None:
        for parameter, *_ in self._slots:
            parameter.grad = None
