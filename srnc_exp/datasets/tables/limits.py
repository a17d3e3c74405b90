"""How large a user's file may be."""

import gzip
import itertools
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.errors import require

MAX_BYTES, MAX_COLUMNS, MAX_CELLS = 8 * 10**9, 50_000, 1_000_000_000
MAX_ROWS, MAX_EDGES = 10_000_000, 125_000_000
_BLOCK = 2**24


def opened(path: Path, mode: str, **options: Any) -> Any:
    return (gzip.open if path.suffix.lower() == ".gz" else open)(path, mode, **options)


def require_bytes(path: Path, count: int, limit: int | None = None) -> None:
    limit = limit or MAX_BYTES
    require(
        count <= limit,
        f"{path} is past the limit of {limit / 10**9:g} GB unpacked. Use fewer rows or columns.",
    )


def require_size(path: Path, rows: int, columns: int, max_rows: int = MAX_CELLS) -> None:
    for count, limit, what in (
        (rows, max_rows, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        require(count <= limit, f"{path} is past the limit of {limit:,} {what}. Use a part of it.")


def require_few_rows(path: Path, max_rows: int, encoding: str) -> None:
    """Refuse a text file with too many filled rows, a title among them, without parsing it."""
    # What is wrong with a file in other ways is told when it is read.
    with suppress(OSError, EOFError, LookupError, UnicodeError, zlib.error):
        with opened(path, "rb") as file:
            blocks = itertools.islice(iter(lambda: file.read(_BLOCK), b""), MAX_BYTES // _BLOCK + 1)
            if sum(block.count(b"\n") for block in blocks) <= max_rows:
                return
        count, in_quotes = -1, 0  # without the header
        with opened(path, "rt", encoding=encoding) as file:
            for _ in range(MAX_BYTES // _BLOCK + 1):
                if not (block := file.read(_BLOCK) + file.readline()):
                    break
                lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
                quotes = in_quotes + np.cumsum(pc.count_substring(lines, '"').to_numpy())
                filled = pc.binary_length(pc.ascii_ltrim(lines, ',\t;| "')).to_numpy() > 0
                count, in_quotes = count + int((filled & (quotes % 2 == 0)).sum()), quotes[-1] % 2
                require_size(path, count, 0, max_rows)
