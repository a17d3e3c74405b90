"""SRNC's classifier and clusters as training goes on (its paper's Figure 3)."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from sklearn.manifold import TSNE

from srnc_exp.report.figures import figure
from srnc_exp.report.tables.table import Table


@figure
def tsne_panels(table: Table, method: str) -> Figure | None:
    """From the method's first run with a trace: pre-training, episode 1 and a later one."""
    runs = (run for (row, _), cell in table.cells.items() if row == method for run in cell.runs)
    run = next((run for run in runs if run.arrays()), None)
    if run is None:
        return None
    trace, names = run.arrays(), run.details["class_names"]
    kept, last = (run.details["episodes"][key] for key in ("kept", "run"))
    wanted = sorted({0, 1, kept if kept > 1 else last})
    episodes = [number for number in wanted if f"episode {number}" in trace]
    known = len(names) - 1
    palette = colormaps["tab10"](np.arange(known) % 10)
    drawing = Figure(figsize=(2.8 * len(episodes) + 2, 5.6), layout="constrained")
    grid = drawing.subplots(2, len(episodes), squeeze=False)
    for row, network in zip(grid, ("classifier", "clusters"), strict=True):
        row[0].set_ylabel(network.capitalize())
        for axes, number in zip(row, episodes, strict=True):
            panel = trace[f"episode {number}"][network]
            points = _project(panel["points"])
            for label in np.unique(panel["labels"]):
                colour = palette[label] if label < known else "0.25"
                marker = "o" if label < known else "x+1234"[(label - known) % 6]
                shown = points[panel["labels"] == label].T
                axes.plot(*shown, marker, color=colour, ms=2.5 if label < known else 4, mew=0.6)
            axes.set(xticks=[], yticks=[])
    for axes, number in zip(grid[0], episodes, strict=True):
        title = f"Episode {number}" if number else "Pre-trained"
        axes.set_title(f"{title} (not kept)" if number > kept else title)
    handles = [Line2D([], [], marker="o", ls="", color=colour) for colour in palette]
    handles.append(Line2D([], [], marker="x", ls="", color="0.25"))
    drawing.legend(handles, names, loc="outside right upper")
    return drawing


def _project(points: np.ndarray) -> np.ndarray:
    perplexity = min(30, len(points) / 4)
    tsne = TSNE(perplexity=perplexity, metric="cosine", max_iter=500, random_state=0)
    return tsne.fit_transform(points)
