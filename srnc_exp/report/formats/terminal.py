"""Sheets on the terminal."""

import re

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from srnc_exp.report.tables.sheet import Sheet


def print_sheet(sheet: Sheet, title: str, console: Console) -> None:
    """Split a sheet that is too wide, since a wrapped or cut number cannot be read."""
    names = min(max((len(name) for name, _ in sheet.rows), default=0), console.width // 2)
    texts = [text for _, row in sheet.rows for e in row for text in (e.text, *e.details)]
    texts += [level for heading in sheet.headings for level in heading.levels]
    widest = max(map(len, texts), default=0) + 3
    console.print(_text(title, "bold"))
    for piece in sheet.pieces(max(1, (console.width - names - 2) // widest)):
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
        grid.add_column(sheet.corner, overflow="fold")
        for heading in piece.headings:
            lines = _lines("\n".join(heading.levels), heading.marks, [heading.detail])
            grid.add_column(lines, justify="right", overflow="fold")
        for name, entries in piece.rows:
            cells = (_lines(e.text, e.marks, e.details, "bold" * e.strong) for e in entries)
            grid.add_row(_text(name), *cells)
        console.print(grid, "")
    for line in [sheet.legend, *(f"({mark}) {note}" for mark, note in sheet.footnotes.items())]:
        console.print(_text(line, "dim"))


def _lines(text: str, marks: str, details: list[str], style: str = "") -> Text:
    first = _text(f"{text} ({marks})" if marks else text, style)
    return Text("\n").join([first, *(_text(detail, "dim") for detail in details if detail)])


def _text(text: str, style: str = "") -> Text:
    """Neither Rich's markup nor the terminal's escape codes take effect."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style)
