"""Figures of the GLAM paper's experiments."""

import csv

import numpy as np
from matplotlib.figure import Figure

from srnc_exp.report.figures import TextTable, figure
from srnc_exp.report.tables.table import Table

_MAP = "map of "  # the prefix under which a model keeps a t-SNE map


@figure
def time_ratios(table: Table, reference: str) -> TextTable | None:
    """Each row's seconds over those of the row `reference`, beside the same ratio in the paper."""
    rows = []
    for (method, column), cell in table.cells.items():
        base = table.cells.get((reference, column))
        if method != reference and column.metric == "seconds" and base and base.mean and cell.mean:
            both = cell.published, base.published
            printed = f"{both[0].mean / both[1].mean:.0f}×" if both[0] and both[1] else ""
            rows.append([method, column.dataset, f"{cell.mean / base.mean:.0f}×", printed])
    header = ["Method", "Data", f"Time over {reference}'s", "Published"]
    return TextTable(header, rows, "Seconds themselves depend on the hardware.") if rows else None


@figure
def embedding_maps(table: Table) -> Figure | None:
    """One panel for each map that a cell's first run kept, coloured by true class."""
    from sklearn.metrics import silhouette_score

    runs = {(m, c.dataset): cell.runs[0] for (m, c), cell in table.cells.items() if cell.runs}
    panels = [
        (f"{method} on {dataset}: {name.removeprefix(_MAP)}", run, kept)
        for (method, dataset), run in runs.items()
        for name, kept in run.arrays().items()
        if name.startswith(_MAP)
    ]
    if not panels:
        return None
    drawing = Figure(figsize=(3.3 * len(panels), 3.5), layout="constrained")
    for position, (title, run, kept) in enumerate(panels, start=1):
        with (run.folder / "predictions.csv").open(encoding="utf-8", newline="") as file:
            labels = np.array([row["label"] for row in csv.DictReader(file)])[kept["rows"]]
        axes = drawing.add_subplot(1, len(panels), position)
        for label in np.unique(labels):
            across, up = kept["points"][labels == label].T
            axes.scatter(across, up, s=5, linewidths=0, rasterized=True)
        score = silhouette_score(kept["points"], labels)
        axes.set(title=title, xlabel=f"Silhouette by class: {score:.2f}", xticks=[], yticks=[])
    return drawing
