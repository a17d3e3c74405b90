"""Refusing, before it starts, a method whose dense matrices will not fit."""

import os
from pathlib import Path

import torch

from srnc_exp import runtime

_GIGABYTE = 1e9
_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_limit() -> int:
    """Bytes that this run may use: the GPU's, or the least of machine, container and Slurm job."""
    if (device := runtime.current().device).startswith("cuda"):
        return int(torch.cuda.get_device_properties(device).total_memory)
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    if _CGROUP_LIMIT.exists() and (container := _CGROUP_LIMIT.read_text().strip()).isdigit():
        limits.append(int(container))
    if megabytes := int(os.environ.get("SLURM_MEM_PER_NODE", 0)):
        limits.append(megabytes << 20)
    return min(limits)


def require_memory(method: str, rows: int, columns: int, copies: float, cure: str) -> None:
    """Raise MemoryError, shown as OOM in tables, unless `copies` such float32 matrices fit."""
    needed, limit = 4 * rows * columns * copies, memory_limit()
    if needed > limit:
        raise MemoryError(
            f"{method} needs about {needed / _GIGABYTE:,.1f} GB for its {rows:,} × {columns:,} "
            f"matrices, and has {limit / _GIGABYTE:,.1f} GB. {cure}"
        )
