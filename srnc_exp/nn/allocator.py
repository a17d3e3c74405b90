"""Keeping the memory that one training step frees for the next."""

import ctypes
import os
import platform
from functools import cache

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # their numbers in malloc.h


@cache
def keep_freed_memory() -> None:
    """glibc returns it to the kernel, and faulting it in again can take 40% of a step.

    Up to half a gigabyte is now kept, for the rest of the process, unless the user tunes malloc.
    """
    is_tuned = any(name.startswith(("MALLOC_TRIM", "MALLOC_MMAP")) for name in os.environ)
    if platform.libc_ver()[0] == "glibc" and not is_tuned:
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_TRIM_THRESHOLD, 512 << 20)
        mallopt(_MMAP_THRESHOLD, 32 << 20)
