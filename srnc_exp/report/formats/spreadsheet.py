"""A table as CSV, one line per cell."""

import csv
import io
from typing import Any

from srnc_exp.report.tables.table import Table
from srnc_exp.store.portable import without_paths

HEADER = [
    *("method", "dataset", "variant", "metric", "mean", "std", "runs"),
    *("published_mean", "published_std", "note"),
]


def rows(table: Table) -> list[list[Any]]:
    found = []
    for method in table.methods:
        for column in table.columns:
            if cell := table.cells.get((method, column)):
                count = cell.count
                state = f"{count} of {cell.planned} planned runs" if cell.partial else cell.status
                notes = [state, *cell.notes, str(table.plan.experiment.get("note") or "")]
                note = without_paths("; ".join(n.strip().rstrip(".") for n in notes if n))
                figures = [cell.mean, cell.std, count, *(cell.published or (None, None))]
                rounded = [None if x is None else round(x, 4) for x in figures]
                found.append([method, *column, *rounded, note])
    return found


def to_csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    writer.writerows([inert(value) for value in row] for row in rows(table))
    return text.getvalue()


def inert(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from reading text as a formula."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value
