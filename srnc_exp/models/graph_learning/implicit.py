"""A nodes × anchors matrix that is known only by its products, and so is never stored."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from srnc_exp import runtime

if TYPE_CHECKING:
    from srnc_exp.models.graph_learning.similarity import Compared


def random_probes(height: int, count: int, generator: torch.Generator | None = None) -> Tensor:
    """Random signs Ω, scaled so that Ω Ωᵀ is the identity on average (Hutchinson, 1989)."""
    signs = torch.empty(height, count, dtype=torch.int8).random_(2, generator=generator)
    return (2 * signs - 1).to(runtime.current().device) * count**-0.5


@dataclass(frozen=True, eq=False)
class Implicit:
    """Products are exact. Sums over all entries are unbiased estimates from `probes` vectors."""

    shape: tuple[int, int]
    times: Callable[[Tensor], Tensor]
    transpose_times: Callable[[Tensor], Tensor]
    probes: int

    @property
    def matrix(self) -> Tensor:
        return self @ torch.eye(self.shape[1], device=runtime.current().device)

    @property
    def T(self) -> Implicit:
        return Implicit(self.shape[::-1], self.transpose_times, self.times, self.probes)

    def __matmul__(self, values: Tensor) -> Tensor:
        return self.times(values)

    def through(self, weights: Tensor) -> Implicit:
        def times(values: Tensor) -> Tensor:
            return self.T @ (weights * (self @ values))

        return Implicit((self.shape[1], self.shape[1]), times, times, self.probes)

    def energy(self, features: Compared) -> Tensor:
        # Only the inner products are estimated. The squared lengths, the larger part, are exact.
        rows = features.anchor_rows
        sketch = rows @ random_probes(rows.shape[1], self.probes)
        sums = self @ torch.cat([sketch, torch.ones_like(sketch[:, :1])], dim=1)
        return features.anchor_squares @ sums[:, -1] - (sketch * sums[:, :-1]).sum()

    def squared_norm(self) -> Tensor:
        return (self @ random_probes(self.shape[1], self.probes)).square().sum()
