"""From lines of text to a Table, whose cells stay text."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp.datasets.tables.limits import require_size
from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.errors import UsageError, require

HEADER_WITHIN = 50  # lines
_MAX_CELL_LENGTH = 10_000_000
_BLOCK_ROWS = 1024  # held as Python strings at one time
_COMMENT = re.compile(r"[#%]+(\s+|$)")
_NETWORKX_EDGE = re.compile(r"([^\s,]+([\s,])[^\s,]+)\2(\{('.*)?\})\s*")
_NETWORKX_WEIGHT = re.compile(r"'weight': (?:np\.\w+\()?([^,)}]+)")


def read_delimited(path: Path, lines: Iterator[str], expected: set[str], max_rows: int) -> Table:
    csv.field_size_limit(_MAX_CELL_LENGTH)
    head = list(itertools.islice(lines, HEADER_WITHIN))
    require(any(line.strip() for line in head), f"{path} is empty.")
    if all(_NETWORKX_EDGE.fullmatch(ln) or _COMMENT.match(ln) or ln.isspace() for ln in head):
        head, lines = list(map(_with_plain_weight, head)), map(_with_plain_weight, lines)
    delimiter, start = _layout(head, expected)
    lines = itertools.chain(head[start:], lines)
    if delimiter == " ":
        first = _uncommented(next(lines))
        rest = ("" if _COMMENT.match(line) else _uncommented(line) for line in lines)
        lines = itertools.chain([first], rest)
    records = _records(path, lines, delimiter, start + 1)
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


def _layout(head: list[str], expected: set[str]) -> tuple[str, int]:
    """The delimiter, and the line of the header."""
    guesses = {mark: header_guess(_cut(head, mark), expected) for mark in ",\t;|"}
    delimiter = max(guesses, key=lambda mark: guesses[mark][0])
    (named, regular), start = guesses[delimiter]
    # Spaces also part words, so they count only in rows of one width, where nothing else does.
    rows = _cut(list(map(_uncommented, head)), " ")
    for at, line in enumerate(head):
        if _COMMENT.match(line) and not expected.issuperset(map(fold, rows[at][:1])):
            rows[at] = []
    width = max(map(len, rows), key=Counter(map(len, filter(None, rows))).__getitem__)
    spaced, first = header_guess([row * (len(row) == width) for row in rows], expected)
    if not named and (spaced[0] > 1 or spaced[1] > 2 * regular):
        return " ", first
    return delimiter, start


def _uncommented(line: str) -> str:
    comment = _COMMENT.match(line)
    return " ".join(line[comment.end() if comment else 0 :].split())


def _with_plain_weight(line: str) -> str:
    """NetworkX writes an edge's attributes as a dictionary."""
    if not (edge := _NETWORKX_EDGE.fullmatch(line)):
        return line
    weight = _NETWORKX_WEIGHT.search(edge[3])
    return f"{edge[1]}{edge[2]}{weight[1] if weight else 1}\n"


def _cut(lines: list[str], delimiter: str) -> list[list[str]]:
    starts = (line[:_MAX_CELL_LENGTH] for line in lines)
    return [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in starts]


def header_guess(rows: list[list[str]], expected: set[str]) -> tuple[tuple[int, int], int]:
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
