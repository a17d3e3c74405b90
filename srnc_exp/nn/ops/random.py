"""Seeding, and dropout that costs a fraction of torch's on the CPU."""
# ruff: noqa: NPY002

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime


@contextmanager
def seeded(stream: str) -> Iterator[None]:
    """Seed the global generators of torch, NumPy and Python for one step, and then restore them.

    Each step has its own stream, so that skipping it (cache, checkpoint) moves no other.
    """
    device = torch.device(runtime.current().device)
    seed = int(runtime.generator(stream).integers(2**63))
    with torch.random.fork_rng([device] if device.type == "cuda" else []), _seeded_globals(seed):
        torch.default_generator.manual_seed(seed)
        if device.type == "cuda":
            with torch.cuda.device(device):
                torch.cuda.manual_seed(seed)
        yield


@contextmanager
def _seeded_globals(seed: int) -> Iterator[None]:
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


def kept_units(like: Tensor, rate: float) -> tuple[Tensor, float]:
    """Zeros and ones, and the factor that keeps the mean. The rate is rounded to 256ths.

    Drawing numbers is the slow part of dropout, and one 64-bit draw decides eight units here.
    """
    threshold = min(round(rate * 256), 255)
    words = torch.empty((like.numel() + 7) // 8, dtype=torch.int64, device=like.device)
    draws = words.random_(-(2**63), None).view(torch.uint8)[: like.numel()].view(like.shape)
    return draws.ge_(threshold).to(like.dtype), 256 / (256 - threshold)


def dropout_mask(like: Tensor, rate: float) -> Tensor:
    kept, factor = kept_units(like, rate)
    return kept.mul_(factor)


def dropout(values: Tensor, rate: float, training: bool) -> Tensor:
    return values * dropout_mask(values, rate) if training and rate > 0 else values


def relu_with_dropout(values: Tensor, rate: float) -> tuple[Tensor, float]:
    """In place, and short of the factor that keeps the mean, which is returned too.

    Autograd need not see the mask, since ReLU passes no gradient where its output is 0.
    """
    if not rate:
        return values.relu_(), 1
    kept, factor = kept_units(values, rate)
    with torch.no_grad():
        values.mul_(kept)
    return values.relu_(), factor
