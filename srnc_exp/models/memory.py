"""Refusing, before it starts, a run or a method's dense matrices that will not fit."""

import os
from pathlib import Path

import numpy as np
import psutil

from srnc_exp import runtime
from srnc_exp.task import Graph, Matrix

_GIGABYTE = 1e9
_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_limit() -> int:
    """Bytes that this run may use: the GPU's, or the least of machine, container and Slurm job."""
    if (device := runtime.current().device).startswith("cuda"):
        import torch

        return int(torch.cuda.get_device_properties(device).total_memory)
    return _main_memory()


def _main_memory() -> int:
    limits = [psutil.virtual_memory().total]
    if _CGROUP_LIMIT.exists() and (container := _CGROUP_LIMIT.read_text().strip()).isdigit():
        limits.append(int(container))
    for unit in ("NODE", "CPU", "GPU"):
        count = int(os.environ.get(f"SLURM_{unit}S_ON_NODE", 1))
        if megabytes := count * int(os.environ.get(f"SLURM_MEM_PER_{unit}", 0)):
            limits.append(megabytes << 20)
    return min(limits)


def bytes_of(matrix: Matrix | None) -> int:
    if matrix is None:
        return 0
    return matrix.nbytes if isinstance(matrix, np.ndarray) else 8 * matrix.nnz


def require_room(method: str, graph: Graph, needed: float, cure: str) -> None:
    """Raise MemoryError, shown as OOM in tables, unless a run of `needed` bytes fits."""
    if needed > (limit := _main_memory()):
        edges = 0 if graph.adjacency is None else graph.adjacency.nnz
        raise MemoryError(
            f"{method} needs about {needed / _GIGABYTE:,.1f} GB for {len(graph):,} nodes and "
            f"{edges:,} directed edges, and has {limit / _GIGABYTE:,.1f} GB. {cure}"
        )


def require_memory(method: str, rows: int, columns: int, copies: float, cure: str) -> None:
    """Raise MemoryError, shown as OOM in tables, unless `copies` such float32 matrices fit.

    If they would fit on the GPU but for other programs, the error is one that a rerun retries.
    """
    needed, limit = 4 * rows * columns * copies, memory_limit()
    need = f"{method} needs about {needed / _GIGABYTE:,.1f} GB for its {rows:,} × {columns:,}"
    if needed > limit:
        raise MemoryError(f"{need} matrices, and has {limit / _GIGABYTE:,.1f} GB. {cure}")
    if (device := runtime.current().device).startswith("cuda"):
        import torch

        # What PyTorch has reserved for this process is not another program's.
        free = torch.cuda.mem_get_info(device)[0] + torch.cuda.memory_reserved(device)
        if needed > free:
            raise torch.OutOfMemoryError(
                f"{need} matrices, and {free / _GIGABYTE:,.1f} GB is free."
            )
