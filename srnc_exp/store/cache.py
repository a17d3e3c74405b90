"""Work that need not be repeated: label-free steps across runs, and checkpoints within one."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from safetensors import SafetensorError

from srnc_exp import runtime
from srnc_exp.store.fingerprint import module_hashes
from srnc_exp.store.storage import digest, read_tree, write_tree

T = TypeVar("T")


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
    if (found := _read(path)) is not None:
        return found
    result = compute()
    with suppress(OSError):  # a full, read-only or just deleted cache only costs time
        write_tree(path, result)
    return result


def save_checkpoint(name: str, state: Any) -> None:
    if path := _checkpoint_path(name):
        write_tree(path, state)


def load_checkpoint(name: str) -> Any:
    """What an interrupted attempt at this run last saved under `name`, or None."""
    path = _checkpoint_path(name)
    return _read(path) if path else None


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
