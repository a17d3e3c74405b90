"""Whether runs can be stored in a folder, found out before any is trained."""

import errno
import os
import sys
from pathlib import Path

from srnc_exp.errors import UsageError, require

_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


def require_usable(out: Path) -> None:
    for path in (out / name for name in ("runs", "work", "locks", "superseded", "sweeps")):
        if os.path.lexists(path):
            require(path.is_dir(), f"{path} must be a folder. Move it away, or change out=.")
            require(os.access(path, os.W_OK), f"Cannot write to {path}. Change out=.")
    _require_locks(out / "locks")


def _require_locks(folder: Path) -> None:
    """Tries `flock` itself, as filelock may fall back to a lock that outlives a killed run."""
    if sys.platform == "win32":
        return
    import fcntl

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(folder / ".probe", os.O_RDONLY | os.O_CREAT, 0o666)) as probe:
            fcntl.flock(probe, fcntl.LOCK_SH)
    except OSError as error:
        require(error.errno in _NO_LOCKS, f"Cannot write to {folder}: {error.strerror}.")
        raise UsageError(
            f"The file system of {folder} has no file locks ({error.strerror}), which keep two "
            "processes from doing one run. Put out= on another file system, or make that folder a "
            "link to one that all nodes share. Lustre has locks when it is mounted with -o flock."
        ) from None
