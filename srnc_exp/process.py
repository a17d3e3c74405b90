"""Settings for a process that is ours alone: the command, or a worker."""

import atexit
import gc
import os

_OBJECTS_BETWEEN_SEARCHES = 5_000  # Python's own is 700


def prepare_process() -> None:
    """Call it before PyTorch loads."""
    # A thread that spins while it waits keeps its core from the one awaited.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # Nearly all objects belong to modules, which live until the end. Searching them for garbage,
    # while they load and again at exit, takes a tenth of a small run.
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    atexit.register(gc.freeze)
