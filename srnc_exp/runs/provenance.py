"""When, on what and with which libraries a run was done."""

import os
import platform
import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import psutil

from srnc_exp.config.hardware import available_cores

_LIBRARIES = ("srnc-exp", "torch", "torch-geometric", "numpy", "scipy", "scikit-learn")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


@cache
def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found[name] = version(name)
    return found


@cache
def commit(checkout: Path = Path(__file__).parents[2]) -> str | None:
    """The checkout's commit, ending in `-dirty` if it has edits. An installed package has none."""

    def git(*words: str) -> str:
        # `describe --dirty` locks the index, and a run killed just then would leave it locked.
        command = ["git", "--no-optional-locks", *words]
        answer = subprocess.run(command, cwd=checkout, capture_output=True, timeout=30, check=True)
        return answer.stdout.decode(errors="replace").strip()

    if not (checkout / ".git").exists():
        return None
    try:
        edits = git("status", "--porcelain", "--untracked-files=no")
        return git("rev-parse", "--short", "HEAD") + "-dirty" * bool(edits)
    except (OSError, subprocess.SubprocessError):
        return None


def hardware(device: str, threads: int) -> dict[str, Any]:
    import torch

    return {
        "host": platform.node(),
        "cpu": _processor(),
        "cores": available_cores(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30, 1),
        "device": device,
        "gpu": None if device == "cpu" else torch.cuda.get_device_name(device),
        "visible_gpus": os.environ.get("CUDA_VISIBLE_DEVICES"),
        "threads": threads,
        "slurm_job": os.environ.get("SLURM_JOB_ID"),
    }


def reset_peak_memory() -> None:
    """A worker does many runs. Linux can forget the earlier ones' peak; other systems cannot."""
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")


def peak_memory_mb() -> int:
    if peak := _proc_field("self/status", "VmHWM"):
        return int(peak.split()[0]) // 1024
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset // 2**20
    import resource

    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit


@cache
def _processor() -> str:
    return _proc_field("cpuinfo", "model name") or platform.processor() or platform.machine()


def _proc_field(file: str, name: str) -> str | None:
    path = Path("/proc", file)
    found = path.exists() and re.search(rf"^{name}\s*:\s*(.+)$", path.read_text(), re.MULTILINE)
    return found[1] if found else None
