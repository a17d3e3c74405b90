"""What a launcher hands to a worker, and what comes back."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from srnc_exp.errors import NO_ROOM, UsageError, no_room
from srnc_exp.store.fingerprint import module_hashes

State = Literal["finished", "reused", "oom", "failed", "mistake"]  # a mistake is a UsageError


@dataclass(frozen=True)
class Outcome:
    name: str  # the job's
    state: State
    message: str = ""
    value: Any = None


class Job(Protocol):
    """Picklable, and safe to do again or in two places at once."""

    @property
    def name(self) -> str: ...

    def __call__(self) -> Outcome | None:
        """Do the work; or return None if someone else is at it, to be asked again later."""

    def died(self, cause: str) -> Outcome:
        """Called in the launcher when the worker that had this job is gone."""


class Outdated(RuntimeError):
    """The code or data is no longer what the launcher planned with."""

    def __init__(self, what: str) -> None:
        super().__init__(f"{what} changed after the launch. Run the command again.")


def require_same_code(modules: dict[str, str]) -> None:
    current = module_hashes(modules)
    if changed := [name for name, planned in modules.items() if current.get(name) != planned]:
        raise Outdated(f"The code of {', '.join(changed)}")


def is_full_gpu(error: Exception) -> bool:
    """Another program may have filled the GPU, so this says nothing about the method."""
    signs = ("CUDA error: out of memory", "_STATUS_ALLOC_FAILED")
    return type(error).__name__ == "OutOfMemoryError" or any(sign in str(error) for sign in signs)


def describe(error: Exception) -> tuple[State, str]:
    if is_full_gpu(error):
        return "failed", f"The GPU had too little free memory: {error}"
    if isinstance(error, MemoryError):
        return "oom", f"OOM: {error}"
    if isinstance(error, UsageError):
        return "mistake", str(error)
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return "failed", no_room(error)
    if isinstance(error, Outdated):
        return "failed", str(error)
    return "failed", f"{type(error).__name__}: {error}"
