"""Work that need not be repeated: label-free steps across runs, and checkpoints within one."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from safetensors import SafetensorError

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.storage import digest, read_tree, write_tree

T = TypeVar("T")
# An entry's name, or that of the scratch file of a writer that was killed.
_ENTRY = re.compile(r".+-[0-9a-f]{32}\.safetensors(\.\w+\.tmp)?")


def cached(name: str, inputs: Any, compute: Callable[[], T], code: str | None = None) -> T:
    """Return `compute()`, from `cache_dir` when it has been computed from the same `inputs`.

    `inputs` and the result are trees of arrays (see `storage`). The key also covers the module
    `code` (by default the one that defines `compute`) and all that can change rounding, so a hit
    equals a miss. A random `compute` must have its own stream, and the seed among its inputs.
    """
    run = runtime.current()
    if run.cache_dir is None:
        return compute()
    surroundings = [
        module_hashes([code or compute.__module__]),
        _versions(),
        run.device,
        run.threads,
    ]
    path = run.cache_dir / "derived" / f"{name}-{digest([inputs, surroundings])[:32]}.safetensors"
    with suppress(OSError):
        os.utime(path)  # the time of its last use, which file systems seldom keep themselves
    if (found := _read(path)) is not None:
        return found
    limit, result = _limit_in_bytes(), compute()
    with suppress(OSError):  # a full, read-only or just deleted cache only costs time
        write_tree(path, result)
        _evict(path.parent, limit)
    return result


def save_checkpoint(name: str, state: Any) -> None:
    if path := _checkpoint_path(name):
        write_tree(path, state)


def load_checkpoint(name: str) -> Any:
    """What an interrupted attempt at this run last saved under `name`, or None."""
    path = _checkpoint_path(name)
    return _read(path) if path else None


def _limit_in_bytes() -> float:
    gigabytes = os.environ.get("SRNC_CACHE_GB") or "10"
    require(
        re.fullmatch(r"\d*\.?\d+", gigabytes),
        f"SRNC_CACHE_GB must be a number of gigabytes, such as 10, not {gigabytes!r}.",
    )
    return float(gigabytes) * 1e9


def _evict(folder: Path, limit: float) -> None:
    """Keep the most recently used entries that fit. A job that loses one computes it again."""
    entries = []
    for path in (path for path in folder.iterdir() if _ENTRY.fullmatch(path.name)):
        with suppress(OSError):
            status = path.stat()
            entries.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size if size <= limit else 0  # one that can never fit pushes no other out
        if max(size, total) > limit:
            with suppress(OSError):
                path.unlink()


def _checkpoint_path(name: str) -> Path | None:
    run = runtime.current()
    return run.checkpoint_dir and run.checkpoint_dir / f"{run.scoped(name)}.safetensors"


def _read(path: Path) -> Any:
    try:
        return read_tree(path)
    except (OSError, SafetensorError, ValueError):
        return None


@cache
def _versions() -> list[str]:
    return [version(name) for name in ("torch", "numpy", "scipy", "scikit-learn", "faiss-cpu")]
