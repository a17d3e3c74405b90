"""The errors that the command line tells apart."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UsageError(Exception):
    """A mistake in the command, config or data. The message names the cause and the cure."""


class TrainingDiverged(RuntimeError):
    """A loss or a prediction is no longer a finite number."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise UsageError(message)


def no_room(error: OSError) -> str:
    return f"There is no room to write ({error.strerror}). Free some, and give the command again."


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot write {path} ({error.strerror}). Choose another.") from None
