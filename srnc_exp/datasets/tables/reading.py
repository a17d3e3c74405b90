"""From a file to a Table. The cells of a CSV or TSV file stay text."""

import csv
import gzip
import itertools
import json
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.frames import columns_of_records, typed_table
from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.errors import UsageError, require

MAX_BYTES, MAX_COLUMNS, MAX_CELLS = 8 * 10**9, 50_000, 1_000_000_000
_MAX_CELL_LENGTH = 10_000_000
_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 50  # lines
_BLOCK_ROWS = 1024  # held as Python strings at one time
_PARQUET, _WORKBOOKS = (".parquet", ".pq"), (".xlsx", ".xlsm")
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".json", ".zip", ".bz2", ".xz", ".npz", ".pkl", ".pt")


def require_readable(path: Path) -> None:
    require(path.is_file(), f"There is no file {path}.")
    require(
        _format(path) not in _OTHER_FORMATS,
        f"{path} is not a CSV, TSV, Parquet, JSON Lines or .xlsx file. Save it as one.",
    )
    _require_bytes(path, path.stat().st_size)


def read_table(path: Path, expected: Collection[str], max_rows: int, encoding: str) -> Table:
    """Read a file whose header is the row that has the most of the `expected` names."""
    require_readable(path)
    require(
        _format(path) != ".npy",
        f"{path} is a NumPy array, not a table. Name a table of the labels with dataset.nodes, and "
        f"add dataset.vectors={path} to learn from the array's rows.",
    )
    names, is_packed = {fold(name) for name in expected}, path.suffix.lower() == ".gz"
    try:
        if _format(path) in _PARQUET:
            return _read_parquet(path, max_rows)
        if _format(path) in _WORKBOOKS:
            return _read_workbook(path, names, max_rows)
        if is_packed:
            with gzip.open(path) as packed:
                _require_bytes(path, packed.seek(MAX_BYTES + 1))
        require_few_rows(path, max_rows, encoding)
        with (gzip.open if is_packed else open)(path, "rt", encoding=encoding, newline="") as file:
            if _format(path) in (".jsonl", ".ndjson"):
                return _read_json_lines(path, file, max_rows)
            head = list(itertools.islice(file, _HEADER_WITHIN))
            return _read_text(path, head, file, names, max_rows)
    except UnicodeError:
        raise UsageError(
            f"{path} is not {encoding.removesuffix('-sig')} text. Save it as UTF-8, or name its "
            "encoding, such as dataset.encoding=cp1252 or dataset.encoding=utf-16."
        ) from None
    except (OSError, EOFError, LookupError, csv.Error, zlib.error, pa.ArrowException) as error:
        raise UsageError(f"Cannot read {path}: {error}") from None


def _format(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _require_bytes(path: Path, count: int) -> None:
    require(
        count <= MAX_BYTES,
        f"{path} is past the limit of {MAX_BYTES // 10**9} GB unpacked. Use fewer rows or columns.",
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
    if _format(path) in _PARQUET + _WORKBOOKS:
        return
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    # What is wrong with a file in other ways is told when it is read.
    with suppress(OSError, EOFError, LookupError, UnicodeError, zlib.error):
        with opener(path, "rb") as file:
            blocks = itertools.islice(iter(lambda: file.read(2**24), b""), MAX_BYTES // 2**24 + 1)
            if sum(block.count(b"\n") for block in blocks) <= max_rows:
                return
        count, in_quotes = -1, 0  # without the header
        with opener(path, "rt", encoding=encoding) as file:
            for _ in range(MAX_BYTES // 2**24 + 1):
                if not (block := file.read(2**24) + file.readline()):
                    break
                lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
                quotes = in_quotes + np.cumsum(pc.count_substring(lines, '"').to_numpy())
                filled = pc.binary_length(pc.ascii_ltrim(lines, f'{_DELIMITERS} "')).to_numpy() > 0
                count, in_quotes = count + int((filled & (quotes % 2 == 0)).sum()), quotes[-1] % 2
                require_size(path, count, 0, max_rows)


def _read_parquet(path: Path, max_rows: int) -> Table:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(path) as file:
        require_size(path, file.metadata.num_rows, file.metadata.num_columns, max_rows)
        content = file.read()
    names = [name.strip() for name in content.column_names]
    return Table(path, names, content.columns, np.arange(1, len(content) + 1))


def _read_json_lines(path: Path, lines: Iterable[str], max_rows: int) -> Table:
    records, names = {}, set()
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                records[number] = json.loads(line)
                names.update(records[number].keys())
            except (ValueError, AttributeError, RecursionError):
                raise UsageError(f"{path}, line {number} is not one whole JSON object.") from None
            require_size(path, len(records), len(names), max_rows)
    require(records, f"{path} is empty.")
    return typed_table(path, columns_of_records([*records.values()], path), np.array([*records]))


def _read_workbook(path: Path, expected: set[str], max_rows: int) -> Table:
    """The first sheet with the most `expected` names. A formula has its last value."""
    from openpyxl import load_workbook

    rows: dict[int, tuple[Any, ...]] = {}
    try:
        with zipfile.ZipFile(path) as packed:
            _require_bytes(path, sum(part.file_size for part in packed.infolist()))
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheet = max(sheets, key=lambda sheet: _names_in(sheet, expected))
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if not _is_blank(_shown(row)):
                    rows[number] = row
                    require_size(path, len(rows) - 1, len(row), max_rows)
    except (zipfile.BadZipFile, ValueError, TypeError, SyntaxError) as error:
        raise UsageError(f"Cannot read {path} as a workbook: {error}") from None
    require(rows, f"{path}, sheet {sheet.title!r} is empty.")
    width, numbers = max(map(len, rows.values())), list(rows)
    cells = [row + (None,) * (width - len(row)) for row in rows.values()]
    start = _header_guess(list(map(_shown, cells[:_HEADER_WITHIN])), expected)[1]
    header = cells[start]
    repeatable = not expected.isdisjoint(map(fold, _shown(header)))
    kept = [at for at in range(start + 1, len(cells)) if not (repeatable and cells[at] == header)]
    columns = [(name, [cells[at][c] for at in kept]) for c, name in enumerate(_shown(header))]
    table = typed_table(path, columns, np.array(numbers)[kept])
    table.header_row = numbers[start]
    table.notes = [f"the rows above the header in row {table.header_row}"] * (start > 0)
    table.notes += [f"the sheet {other.title!r}" for other in sheets if other is not sheet]
    return table


def _names_in(sheet: Any, expected: set[str]) -> int:
    sheet.reset_dimensions()  # which some programs write wrongly
    head = sheet.iter_rows(max_row=_HEADER_WITHIN, values_only=True)
    return max((len(expected.intersection(map(fold, _shown(row)))) for row in head), default=0)


def _shown(row: tuple[Any, ...]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def _read_text(
    path: Path, head: list[str], rest: Iterable[str], expected: set[str], max_rows: int
) -> Table:
    csv.field_size_limit(_MAX_CELL_LENGTH)
    require(any(line.strip() for line in head), f"{path} is empty.")
    guesses = {mark: _header_guess(_cut(head, mark), expected) for mark in _DELIMITERS}
    delimiter = max(guesses, key=lambda mark: guesses[mark][0])
    start = guesses[delimiter][1]
    records = _records(path, itertools.chain(head[start:], rest), delimiter, start + 1)
    header = next(records, (0, [""]))[1]
    names, width = [" ".join(name.split()) for name in header], len(header)
    require_size(path, 0, width, max_rows)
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
        require_size(path, count, width, max_rows)

    columns = [
        pa.chunked_array([b[column] for b in blocks], pa.string()) for column in range(width)
    ]
    row_numbers = np.concatenate([np.empty(0, np.int64), *numbers])
    titled = any(line.strip(f"{delimiter} \r\n") for line in head[:start])
    notes = [f"the rows above the header in row {start + 1}"] if titled else []
    return Table(path, names, columns, row_numbers, delimiter, start + 1, notes)


def _cut(lines: list[str], delimiter: str) -> list[list[str]]:
    starts = (line[:_MAX_CELL_LENGTH] for line in lines)
    return [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in starts]


def _header_guess(rows: list[list[str]], expected: set[str]) -> tuple[tuple[int, int], int]:
    """How much these rows look like a table's first, and which of them is then the header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = Counter(len(row) for row, count in zip(rows, filled, strict=True) if count > 1)
    width, regular = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
    ranks = [
        (
            len(expected.intersection(map(fold, set(row)))),
            len(row) >= width and count > 1,
            count > 0,
        )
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
        require(
            "field limit" not in str(error),
            f"{path}, row {number + 1} has a cell past the limit of {_MAX_CELL_LENGTH:,} "
            "characters. Shorten it, or close a quote that was left open there.",
        )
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
