"""How a score changes with the one number that a sweep varies."""

from collections import defaultdict

import numpy as np
from matplotlib.figure import Figure

from srnc_exp.report.figures import figure
from srnc_exp.report.figures.generic import line_panels
from srnc_exp.report.tables.naming import numbers_in
from srnc_exp.report.tables.table import Cell, Table


@figure
def sensitivity(table: Table, key: str, metric: str = "") -> Figure | None:
    """A panel for each dataset, and a line for each method, over the key's value in the labels."""
    metric = metric or table.metrics[0]
    panels: dict[str, dict[str, dict[float, Cell]]] = defaultdict(lambda: defaultdict(dict))
    for (method, column), cell in table.cells.items():
        value = numbers_in(f"{method} {column.variant}").get(key, np.nan)
        if column.metric == metric and cell.mean is not None and np.isfinite(value):
            row, variant = (
                " ".join(word for word in text.split() if not word.startswith(f"{key}="))
                for text in (method, column.variant)
            )
            panels[f"{column.dataset} {variant}".strip()][row][value] = cell
    return line_panels(panels, key, metric) if panels else None
