"""The errors that the command line tells apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class UsageError(Exception):
    """A mistake in the command, config or data. The message names the cause and the cure."""


class TrainingDiverged(RuntimeError):
    """A loss or a prediction is no longer a finite number."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise UsageError(message)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}). Choose another.") from None
