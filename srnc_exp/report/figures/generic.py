"""Figures and extra tables that suit any experiment."""

import math
import re
import statistics
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from srnc_exp.errors import require
from srnc_exp.report.figures import TextTable, axis_label, figure
from srnc_exp.report.tables import metrics, published
from srnc_exp.report.tables.plans import Label
from srnc_exp.report.tables.table import Cell, Column, Table, paired

_Panels = dict[str, dict[str, dict[str, Cell]]]  # by dataset, method and variant


@figure
def grouped_bars(
    table: Table, metric: str = "", methods: Sequence[str] = (), datasets: Sequence[str] = ()
) -> Figure | None:
    """One group per column and one bar per method, with whiskers of one standard deviation."""
    metric = metric or table.metrics[0]
    panels = _measured(table, metric, methods, datasets)
    if not panels:
        return None
    shown = [m for m in table.methods if any(m in rows for rows in panels.values())]
    groups = [
        column
        for column in table.columns
        if column.metric == metric
        and any(column.variant in cells for cells in panels.get(column.dataset, {}).values())
    ]
    inches = min(12, max(5.5, 2.5 + 0.25 * len(groups) * (len(shown) + 1)))
    drawing = Figure(figsize=(inches, max(3.2, 0.22 * len(shown))), layout="constrained")
    axes, width = drawing.subplots(), 0.8 / len(shown)
    handles: list[Any] = []
    for index, method in enumerate(shown):
        cells = [panels[c.dataset].get(method, {}).get(c.variant) for c in groups]
        positions = [x + (index + 0.5) * width - 0.4 for x in range(len(groups))]
        means, spreads = _means_and_spreads(cells)
        style: dict[str, Any] = {"hatch": "//" * (index // 10), "error_kw": {"elinewidth": 0.8}}
        handles.append(axes.bar(positions, means, width, yerr=spreads, color=f"C{index}", **style))
    one_dataset = len(panels) == 1 and all(column.variant for column in groups)
    names = [c.variant if one_dataset else f"{c.dataset}\n{c.variant}".strip() for c in groups]
    axes.set_xticks(range(len(groups)), names)
    axes.set(ylabel=axis_label(metric), xlabel=groups[0].dataset if one_dataset else "")
    axes.set_axisbelow(True)
    axes.grid(axis="y", alpha=0.3)
    drawing.legend(handles, shown, loc="outside right upper")
    return drawing


@figure
def lines(
    table: Table,
    xlabel: str | Mapping[str, str] = "",
    metric: str = "",
    methods: Sequence[str] = (),
    datasets: Sequence[str] = (),
) -> Figure | None:
    """One panel per dataset and one line per method, over the number in each variant's label.

    `xlabel` may give each dataset its own.
    """
    metric = metric or table.metrics[0]
    panels = _measured(table, metric, methods, datasets)
    numbered = {
        dataset: {
            method: {
                x: cell for variant, cell in cells.items() if (x := _number(variant)) is not None
            }
            for method, cells in rows.items()
        }
        for dataset, rows in panels.items()
    }
    return line_panels(numbered, xlabel, metric) if panels else None


def line_panels(
    panels: Mapping[str, Mapping[str, Mapping[float, Cell]]],
    xlabel: str | Mapping[str, str],
    metric: str,
) -> Figure:
    across = len(panels) if len(panels) <= 3 else math.ceil(len(panels) / 2)
    down = math.ceil(len(panels) / across)
    drawing = Figure(figsize=(3.3 * across + 1.6, 2.8 * down), layout="constrained")
    methods = list(dict.fromkeys(method for rows in panels.values() for method in rows))
    handles: dict[str, Any] = {}
    for position, (title, rows) in enumerate(panels.items(), start=1):
        axes = drawing.add_subplot(down, across, position)
        for method, cells in rows.items():
            xs, index = sorted(cells), methods.index(method)
            means, spreads = _means_and_spreads([cells[x] for x in xs])
            style: dict[str, Any] = {"color": f"C{index}", "marker": "osD^v"[index % 5], "ms": 4}
            if xs:
                handles[method] = axes.errorbar(xs, means, spreads, elinewidth=0.8, **style)
        _fit_scale(axes, sorted({x for cells in rows.values() for x in cells}))
        axes.set(
            title=title,
            xlabel=xlabel if isinstance(xlabel, str) else xlabel.get(title, ""),
            ylabel=axis_label(metric),
        )
        axes.grid(alpha=0.3)
    require(handles, "lines needs variants whose labels hold a number, such as 0.2 or 20%.")
    drawing.legend(list(handles.values()), list(handles), loc="outside right upper")
    return drawing


def _fit_scale(axes: Any, xs: list[float]) -> None:
    """A log axis where that spaces the values more evenly. Zero then lies one step to the left."""
    positive = np.array([x for x in xs if x > 0])
    if len(positive) < 3 or xs[0] < 0:
        return
    gaps, steps = np.diff(positive), np.diff(np.log10(positive))
    if positive[-1] >= 4 * positive[0] and steps.max() / steps.sum() < gaps.max() / gaps.sum():
        zero = {"linthresh": positive[0], "linscale": steps.mean()}
        axes.set_xscale("symlog", **zero) if xs[0] == 0 else axes.set_xscale("log")
        shown = xs[:: math.ceil(len(xs) / 6)]
        axes.set_xticks(shown, [f"{x:.3g}" for x in shown])
        axes.minorticks_off()


@figure
def difference(table: Table, first: str, second: str) -> TextTable | None:
    """Row `first` minus row `second` over shared seeds, beside the published "A minus B"."""
    name = f"{first} minus {second}"
    figures, rows = published.figures(table.plan.experiment), []
    for column in table.columns:
        upper, lower = table.cells.get((first, column)), table.cells.get((second, column))
        gaps = [a - b for a, b in paired(upper, lower).values()] if upper and lower else []
        if gaps:
            paper = figures.get((name, *column)) if table.is_comparable(column.dataset) else None
            spread = f" ± {metrics.show(statistics.stdev(gaps), column.metric)}" if gaps[1:] else ""
            measured = metrics.show(statistics.fmean(gaps), column.metric, "+") + spread
            printed = metrics.show(paper.mean, column.metric, "+") if paper else ""
            rows.append([_name(column), metrics.label(column.metric), measured, len(gaps), printed])
    header = ["Data", "Metric", name, "Pairs", "Published"]
    note = "Mean ± standard deviation of the differences, over the seeds that both rows share."
    return TextTable(header, rows, note) if rows else None


@figure
def groups(table: Table, typical: int = 3, methods: Sequence[str] = ()) -> TextTable | None:
    """The candidate new classes that each cell's run with the lowest seed found."""
    rows = []
    for label, slot in table.plan.slots.items():
        run = next((run for run in slot.runs if run.finished), None)
        if run is None or (methods and label.method not in methods):
            continue
        for group in run.details.get("groups") or []:
            texts = [str(row.get("text") or row["id"]) for row in group["typical"][:typical]]
            found = [group["cluster"], group["size"], ", ".join(group["keywords"])]
            rows.append([label.method, _name(label), *found, "; ".join(texts)])
    header = ["Method", "Data", "Cluster", "Size", "Key words", "Typical rows"]
    return TextTable(header, rows, "From each method's lowest seed.") if rows else None


def _measured(
    table: Table, metric: str, methods: Sequence[str], datasets: Sequence[str]
) -> _Panels:
    require(metric in table.metrics, f"{metric} is not among the experiment's metrics.")
    panels: _Panels = {}
    for column in table.columns:
        for method in methods or table.methods:
            cell = table.cell(method, column.dataset, column.variant, metric)
            if cell and cell.mean is not None and (not datasets or column.dataset in datasets):
                panels.setdefault(column.dataset, {}).setdefault(method, {})[column.variant] = cell
    return panels


def _means_and_spreads(cells: Sequence[Cell | None]) -> tuple[list[Any], list[float]]:
    means = [cell.mean if cell else math.nan for cell in cells]
    return means, [(cell.std or 0.0) if cell else 0.0 for cell in cells]


def _number(variant: str) -> Any:
    found = re.search(r"(?<![\w.])-?\d*\.?\d+(?:e[-+]?\d+)?", variant)
    return float(found[0]) if found else None


def _name(column: Column | Label) -> str:
    return ", ".join(filter(None, [column.dataset, column.variant]))
