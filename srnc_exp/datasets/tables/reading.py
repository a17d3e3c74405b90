"""From a CSV, TSV or Parquet file to a Table. The cells of a text file stay text."""

import csv
import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.errors import UsageError, require

MAX_BYTES, MAX_COLUMNS, MAX_CELLS = 4 * 10**9, 50_000, 500_000_000
_MAX_CELL_LENGTH = 10_000_000
_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 50  # lines
_BLOCK_ROWS = 1024  # held as Python strings at one time
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".json", ".jsonl", ".gz", ".zip")


def require_readable(path: Path) -> None:
    require(path.is_file(), f"There is no file {path}.")
    require(
        path.suffix.lower() not in _OTHER_FORMATS,
        f"{path} is not a CSV, TSV or Parquet file. Save it as one.",
    )
    require(
        path.stat().st_size <= MAX_BYTES,
        f"{path} is past the limit of {MAX_BYTES // 10**9} GB. Use fewer rows or columns.",
    )


def read_table(path: Path, expected: Collection[str], max_rows: int, encoding: str) -> Table:
    """Read a file whose header is the row that has the most of the `expected` names."""
    require_readable(path)
    try:
        if path.suffix.lower() in (".parquet", ".pq"):
            return _read_parquet(path, max_rows)
        with path.open(encoding=encoding, newline="") as file:
            head = list(itertools.islice(file, _HEADER_WITHIN))
            return _read_text(path, head, file, {fold(name) for name in expected}, max_rows)
    except UnicodeError:
        raise UsageError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
            "encoding, such as dataset.encoding=cp1252 or dataset.encoding=utf-16."
        ) from None
    except (OSError, LookupError, csv.Error, pa.ArrowException) as error:
        raise UsageError(f"Cannot read {path}: {error}") from None


def _require_size(path: Path, rows: int, columns: int, max_rows: int) -> None:
    for count, limit, what in (
        (rows, max_rows, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        require(count <= limit, f"{path} is past the limit of {limit:,} {what}. Use a part of it.")


def _read_parquet(path: Path, max_rows: int) -> Table:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        _require_size(path, file.metadata.num_rows, file.metadata.num_columns, max_rows)
        content = file.read()
    names = [name.strip() for name in content.column_names]
    return Table(path, names, content.columns, np.arange(1, len(content) + 1))


def _read_text(
    path: Path, head: list[str], rest: Iterable[str], expected: set[str], max_rows: int
) -> Table:
    csv.field_size_limit(_MAX_CELL_LENGTH)
    require(any(line.strip() for line in head), f"{path} is empty.")
    guesses = {mark: _header_guess(head, mark, expected) for mark in _DELIMITERS}
    delimiter = max(guesses, key=lambda mark: guesses[mark][0])
    start = guesses[delimiter][1]
    records = _records(path, itertools.chain(head[start:], rest), delimiter, start + 1)
    header = next(records, (0, [""]))[1]
    names, width = [" ".join(name.split()) for name in header], len(header)
    _require_size(path, 0, width, max_rows)
    needed = max((column + 1 for column, name in enumerate(names) if name), default=0)
    repeatable = not expected.isdisjoint(map(fold, names))  # as in files joined end to end

    blocks, numbers, count = [], [], 0
    while block := list(itertools.islice(records, _BLOCK_ROWS)):
        if repeatable:
            block = [(number, row) for number, row in block if row != header]
        for number, row in block:
            if len(row) != width:
                require(
                    len(row) >= needed and _is_blank(row[width:]),
                    f"{path}, row {number}: the header has {width} cells, and this row {len(row)}. "
                    f"Remove or complete it, and put quotes around text that holds {delimiter!r}.",
                )
                row[:] = (row + [""] * width)[:width]
        blocks.append(_columns_of([row for _, row in block], width))
        numbers.append(np.array([number for number, _ in block], np.int64))
        count += len(block)
        _require_size(path, count, width, max_rows)

    columns = [
        pa.chunked_array([b[column] for b in blocks], pa.string()) for column in range(width)
    ]
    row_numbers = np.concatenate([np.empty(0, np.int64), *numbers])
    titled = any(line.strip(f"{delimiter} \r\n") for line in head[:start])
    notes = [f"the rows above the header in row {start + 1}"] if titled else []
    return Table(path, names, columns, row_numbers, delimiter, start + 1, notes)


def _header_guess(
    head: list[str], delimiter: str, expected: set[str]
) -> tuple[tuple[int, int], int]:
    """How well the delimiter suits these lines, and which of them is then the header."""
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in head]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = Counter(len(row) for row, count in zip(rows, filled, strict=True) if count > 1)
    width, regular = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    ranks = [
        (len(expected.intersection(map(fold, row))), len(row) >= width and count > 1, count > 0)
        for row, count in zip(rows, filled, strict=True)
    ]
    start = ranks.index(max(ranks))
    return (ranks[start][0], regular), start


def _records(
    path: Path, lines: Iterable[str], delimiter: str, first: int
) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, with their numbers."""
    number = first - 1
    # Unless strict, a quote that is never closed swallows the rest of the file.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(reader, first):
            if not _is_blank(row):
                yield number, row
    except csv.Error as error:
        raise UsageError(
            f"{path}, row {number + 1} is not valid CSV ({error}). A cell that starts with a quote "
            "must end with one, and any quote within it must be doubled."
        ) from None


def _is_blank(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))


def _columns_of(rows: list[list[str]], width: int) -> list[pa.Array]:
    cells = pa.array(list(itertools.chain.from_iterable(rows)), pa.string())
    by_column = np.arange(len(cells)).reshape(len(rows), width).T.ravel()
    cells = pc.utf8_trim_whitespace(cells).take(by_column)
    return [cells.slice(column * len(rows), len(rows)) for column in range(width)]
