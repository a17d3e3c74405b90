"""What surrounds a run: its seed, device and folders, and whoever listens to its progress.

Steps reach these through the functions here, so that `fit(task)` needs no other argument.
"""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path


@dataclass(frozen=True)
class Event:
    """One logged step of one stage, such as an epoch of `classifier`."""

    stage: str
    step: int  # from 1; 0 is the state before the first
    total: int  # the most steps that the stage can take
    values: dict[str, float]


Listener = Callable[[Event], None]


@dataclass(frozen=True)
class Runtime:
    seed: int = 0
    device: str = "cpu"
    threads: int = 1
    data_dir: Path | None = None
    cache_dir: Path | None = None  # None: nothing is cached, and nothing can be downloaded
    checkpoint_dir: Path | None = None  # None: an interrupted run starts over
    listeners: Sequence[Listener] = ()
    announce: Callable[[str], None] | None = None
    scope: str = ""  # the test period under way; it prefixes stages, checkpoints and notes
    notes: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Any] = field(default_factory=dict)
    warnings: list[dict[str, str]] = field(default_factory=list)

    def scoped(self, name: str) -> str:
        return f"{self.scope}/{name}" if self.scope else name


_active: ContextVar[Runtime] = ContextVar("runtime")


def current() -> Runtime:
    """Outside a run, such as in a notebook, the folders are those that a run has by default."""
    return _active.get(None) or located(os.getenv("SRNC_DATA_DIR"), os.getenv("SRNC_CACHE_DIR"))


def located(data_dir: str | None, cache_dir: str | None) -> Runtime:
    return Runtime(
        data_dir=Path(data_dir).expanduser() if data_dir else None,
        cache_dir=Path(cache_dir or user_cache_path("srnc-exp")).expanduser(),
    )


@contextmanager
def using(runtime: Runtime) -> Iterator[Runtime]:
    token = _active.set(runtime)
    try:
        yield runtime
    finally:
        _active.reset(token)


def log(stage: str, step: int, total: int, **values: float) -> None:
    """Add a point to the run's curves, and move its progress bar."""
    runtime = current()
    for listener in runtime.listeners:
        listener(Event(runtime.scoped(stage), step, total, values))


def progress(stage: str, step: int, total: int) -> None:
    """Move the progress bar alone: an event without values is no point of a curve."""
    log(stage, step, total)


def say(message: str) -> None:
    """Tell the user something, such as what was read or is being downloaded."""
    if announce := current().announce:
        announce(message)


def warn(kind: str, message: str) -> None:
    """Say that the result may mislead. The terminal, result.json and the dashboard show it."""
    runtime, warning = _active.get(None), {"kind": kind, "message": message}
    if runtime is None:
        warnings.warn(message, stacklevel=2)
    elif warning not in runtime.warnings:
        runtime.warnings.append(warning)


def note(name: str, value: Any) -> None:
    """Record a JSON value, such as a chosen threshold, among the result's details."""
    runtime = current()
    runtime.notes[runtime.scoped(name)] = value


def keep(name: str, value: Any) -> None:
    """Store arrays with the run, such as embeddings for a figure."""
    runtime = current()
    runtime.arrays[runtime.scoped(name)] = value


def generator(stream: str) -> np.random.Generator:
    """A random stream that depends on the run's seed and its own name alone."""
    return np.random.default_rng([current().seed, *stream.encode()])
