"""Seeding, and dropout that costs a fraction of torch's on the CPU."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from srnc_exp import runtime


@contextmanager
def seeded(stream: str) -> Iterator[None]:
    """Give a step its own torch stream, so that skipping it (cache, checkpoint) moves no other."""
    device = torch.device(runtime.current().device)
    with torch.random.fork_rng([device] if device.type == "cuda" else []):
        seed = int(runtime.generator(stream).integers(2**63))
        torch.default_generator.manual_seed(seed)
        if device.type == "cuda":
            with torch.cuda.device(device):
                torch.cuda.manual_seed(seed)
        yield


def dropout_mask(like: Tensor, rate: float) -> Tensor:
    """Zeros, and the factor that keeps the mean. The rate is rounded to a multiple of 1/256.

    Drawing numbers is the slow part of dropout, and one 64-bit draw decides eight units here.
    """
    threshold = min(round(rate * 256), 255)
    words = torch.empty((like.numel() + 7) // 8, dtype=torch.int64, device=like.device)
    draws = words.random_(-(2**63), None).view(torch.uint8)[: like.numel()].view(like.shape)
    return draws.ge_(threshold).to(like.dtype).mul_(256 / (256 - threshold))


def dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    return values * dropout_mask(values, rate) if training and rate > 0 else values
