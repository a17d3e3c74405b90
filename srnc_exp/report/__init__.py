"""Tables, figures and the dashboard, made from run folders and sweep manifests alone.

The functions import what they need when called, so that importing this package costs nothing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console


def build_report(
    out: Path,
    docs: Path | None = None,
    warn: Callable[[str], None] | None = None,
    rows: bool | None = None,
) -> Path:
    """Write OUT/report/ and return the path of its index.html.

    `docs` also gets each experiment's Markdown page and its figures. `warn` is told of each
    corrupt run folder and each figure that could not be drawn. `rows` says whether the
    report may hold rows of the data; None keeps the last choice made for this folder.
    """
    from srnc_exp.report.building import build

    return build(out, docs, warn or (lambda message: None), rows)


def print_table(out: Path, manifest: dict[str, Any], console: "Console") -> None:
    """Print the table of one sweep, and its paired tests."""
    from srnc_exp.report.formats.terminal import print_sheet
    from srnc_exp.report.tables import layout
    from srnc_exp.report.tables.reading import sweep_table

    table = sweep_table(out, manifest)
    print_sheet(layout.results(table), table.title, console)
    if tests := layout.paired_tests(table):
        console.print()
        print_sheet(tests, tests.title, console)


def table_rows(out: Path, manifest: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """The header and rows of one sweep's table, as in its CSV file."""
    from srnc_exp.report.formats import spreadsheet
    from srnc_exp.report.tables.reading import sweep_table

    return spreadsheet.HEADER, spreadsheet.rows(sweep_table(out, manifest))
