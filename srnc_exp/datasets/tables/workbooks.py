"""From a sheet of an Excel workbook to a Table, with the cells that a person sees there."""

import zipfile
from bisect import bisect_right
from contextlib import closing
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

import numpy as np

from srnc_exp.datasets.tables.delimited import HEADER_WITHIN, header_guess
from srnc_exp.datasets.tables.frames import typed_table
from srnc_exp.datasets.tables.limits import require_bytes, require_size
from srnc_exp.datasets.tables.table import Table, fold, listed
from srnc_exp.errors import UsageError, require

Rows = dict[int, list[Any]]  # by number


def read_workbook(path: Path, expected: set[str], max_rows: int, title: str | None) -> Table:
    from openpyxl.reader.excel import ExcelReader

    rows: Rows = {}
    try:
        reader = ExcelReader(path, read_only=True, data_only=True)
        with closing(reader.archive) as packed:
            require_bytes(path, sum(part.file_size for part in packed.infolist()))
            reader.read()
            sheet, others = _chosen_sheet(path, reader.wb, expected, title)
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if any(map(str.strip, _shown(row))):
                    rows[number] = list(row)
                    require_size(path, len(rows) - 1, len(row), max_rows)
            parts = {own.name: link.target for own, link in reader.parser.find_sheets()}
            merged, uncomputed = _unseen_by_openpyxl(packed.open(parts[sheet.title]))
    except (zipfile.BadZipFile, ValueError, TypeError, SyntaxError, expat.ExpatError) as error:
        raise UsageError(f"Cannot read {path} as a workbook: {error}") from None
    require(rows, f"{path}, sheet {sheet.title!r} is empty.")
    width, numbers = max(map(len, rows.values())), list(rows)
    for row in rows.values():
        row += [None] * (width - len(row))
    start = header_guess([_shown(rows[number]) for number in numbers[:HEADER_WITHIN]], expected)[1]
    header, below = rows[numbers[start]], numbers[start + 1 :]
    for cell in uncomputed:
        require(
            _bounds(cell)[1] <= numbers[start],
            f"{path}, cell {cell} has a formula with no stored value. Open the workbook in a "
            "spreadsheet program, and save it again.",
        )
    for column, top, _, bottom in map(_bounds, merged):
        if top in rows and top > numbers[start] and column <= width:
            for number in below[bisect_right(below, top) : bisect_right(below, bottom)]:
                rows[number][column - 1] = rows[top][column - 1]
    if not expected.isdisjoint(map(fold, _shown(header))):
        below = [number for number in below if rows[number] != header]
    columns = [(name, [rows[n][c] for n in below]) for c, name in enumerate(_shown(header))]
    table = typed_table(path, columns, np.array(below, np.int64))
    table.header_row = numbers[start]
    table.notes = [f"the rows above the header in row {table.header_row}"] * (start > 0)
    table.notes += [f"the sheet {other!r}" for other in others]
    return table


def _chosen_sheet(
    path: Path, book: Any, expected: set[str], title: str | None
) -> tuple[Any, list[str]]:
    """The one that was open, unless that is a cover. Also the titles of the others."""

    def rank(sheet: Any) -> tuple[int, bool, int]:
        sheet.reset_dimensions()  # which some programs write wrongly
        head = list(map(_shown, sheet.iter_rows(max_row=HEADER_WITHIN, values_only=True)))
        named = max((len(expected.intersection(map(fold, row))) for row in head), default=0)
        return min(named, 2) + any(map(any, head[1:])), sheet is book.active, named

    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    asked = [sheet for sheet in book.worksheets if fold(sheet.title) == fold(title or "")]
    ranks = {sheet: rank(sheet) for sheet in (shown if title is None else asked)}
    best = [sheet for sheet in ranks if ranks[sheet] == max(ranks.values())]
    require(
        len(best) == 1,
        f"Name the sheet of {path} to read with dataset.sheet: {listed(book.sheetnames)}.",
    )
    return best[0], [sheet.title for sheet in shown if sheet is not best[0]]


def _unseen_by_openpyxl(sheet: IO[bytes]) -> tuple[list[str], list[str]]:
    """The merged ranges, and the cells whose formula has no value. It reads both as empty."""
    merged, uncomputed, cell, last = [], dict[str, None](), dict[str, str](), ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal cell, last
        last = tag.rpartition(":")[2]
        if last == "c":
            cell = attributes
        elif last == "f" and "r" in cell and cell.get("t") != "str":
            uncomputed[cell["r"]] = None
        elif last == "mergeCell":
            merged.append(attributes["ref"])
        elif last == "row" or tag.endswith("extLst"):
            cell = {}

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda _: last == "v" and uncomputed.pop(cell.get("r", ""), None)
    parser.ParseFile(sheet)
    return merged, list(uncomputed)


def _bounds(cells: str) -> tuple[int, int, int, int]:
    from openpyxl.utils import range_boundaries

    return range_boundaries(cells)


def _shown(row: Any) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]
