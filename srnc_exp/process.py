"""Settings for a process that is ours alone: the command, or a worker."""

import atexit
import gc
import os
import sys

_OBJECTS_BETWEEN_SEARCHES = 5_000  # Python's own is 700


def prepare_process() -> None:
    """Call it before PyTorch loads."""
    # A thread that spins while it waits keeps its core from the one awaited.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # Nearly all objects belong to modules, which live until the end. Searching them for garbage,
    # while they load and again at exit, takes a tenth of a small run.
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    atexit.register(gc.freeze)


def keep_pandas_unloaded() -> None:
    """PyArrow imports it for its first array, which would be a fifth of a short command.

    It looks for it only once, unless a data frame is asked for.
    """
    import pyarrow

    sys.meta_path.insert(0, finder := _WithoutPandas())
    try:
        pyarrow.array([])
    finally:
        sys.meta_path.remove(finder)


class _WithoutPandas:
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)
