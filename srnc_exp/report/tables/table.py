"""The numbers of one table: methods down; dataset, variant and metric across."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from srnc_exp.report.tables import published
from srnc_exp.report.tables.metrics import DROP, direction, is_cost
from srnc_exp.report.tables.plans import Label, Plan, Slot
from srnc_exp.report.tables.published import Published
from srnc_exp.report.tables.run import Run


class Column(NamedTuple):
    dataset: str
    variant: str
    metric: str


@dataclass
class Cell:
    values: dict[int, float]  # by seed
    runs: list[Run]  # the finished ones; they share one setting
    planned: int
    status: str = ""  # why there is no value: missing, failed, OOM, not run or n/a
    published: Published | None = None  # None also where it would not be comparable
    notes: list[str] = field(default_factory=list)
    setting: str = ""  # of its runs, failed ones too
    deterministic: bool = False  # whether every seed would give the same score

    @property
    def count(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.values.values()) if self.values else None

    @property
    def std(self) -> float | None:
        """The sample standard deviation; None for a single run."""
        return statistics.stdev(self.values.values()) if len(self.values) > 1 else None

    @property
    def partial(self) -> bool:
        return 0 < self.count < self.planned


class Table:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.name = plan.name
        self.title = str(plan.experiment.get("title") or plan.name)
        self.title += ", with changed settings" if plan.replaced else ""
        self.metrics = [str(name) for name in plan.experiment.get("metrics") or ["micro_f1"]]
        self.methods = list(dict.fromkeys(label.method for label in plan.slots))
        self.cells: dict[tuple[str, Column], Cell] = {}
        self._published = published.figures(plan.experiment)
        self._caveats = {
            label.dataset: str(run.details["caveat"])
            for label, slot in plan.slots.items()
            for run in slot.runs
            if run.details.get("caveat")
        }
        self._add_cells()
        self._add_drops()
        self._add_published_rows()
        self.columns = self._ordered_columns()
        self.oracles = set(plan.oracles.values()) | {
            label.method
            for label, slot in plan.slots.items()
            if any(run.details.get("oracle") for run in slot.runs)
        }

    def cell(self, method: str, dataset: str, variant: str = "", metric: str = "") -> Cell | None:
        return self.cells.get((method, Column(dataset, variant, metric or self.metrics[0])))

    @property
    def runs(self) -> list[Run]:
        """Every finished run in the table."""
        slots = self.plan.slots.values()
        return list({run.id: run for slot in slots for run in slot.runs if run.finished}.values())

    def means(self, column: Column) -> dict[str, float]:
        """By method, for the rows that compete: an oracle had labels that the others lack."""
        cells = {method: self.cells.get((method, column)) for method in self.methods}
        return {
            method: mean
            for method, cell in cells.items()
            if cell and (mean := cell.mean) is not None and method not in self.oracles
        }

    def best(self, column: Column) -> list[str]:
        means, sign = self.means(column), direction(column.metric)
        if len(means) < 2 or not sign:
            return []
        top = max(sign * mean for mean in means.values())
        return [method for method, mean in means.items() if sign * mean >= top - 1e-9]

    def is_comparable(self, dataset: str) -> bool:
        """Whether scores on this dataset may stand beside published ones."""
        return not self.plan.replaced and dataset not in self._caveats

    def _add_cells(self) -> None:
        seen: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for label, slot in self.plan.slots.items():
            seen[label.dataset, label.variant].update(dict.fromkeys(_test_sets(slot)))
        for label, slot in self.plan.slots.items():
            # A cell with no run yet stands under the test sets that its neighbours have.
            splits = _test_sets(slot) or list(seen[label.dataset, label.variant]) or ["test"]
            for split in splits:
                period = split.removeprefix("test").strip("_").replace("_", "-")
                for metric in self.metrics:
                    once = metric.startswith("val_") or is_cost(metric)  # the same in each period
                    if once and split != splits[-1]:
                        continue
                    variant = " ".join(filter(None, [label.variant, "" if once else period]))
                    column = Column(label.dataset, variant, metric)
                    cell = self.cells[label.method, column] = _measure(slot, split, metric)
                    cell.deterministic = label.method in self.plan.deterministic or any(
                        run.details.get("deterministic") for run in cell.runs
                    )
                    self._compare(cell, label, column)

    def _compare(self, cell: Cell, label: Label, column: Column) -> None:
        prefix = "Not comparable with published figures"
        cell.notes += self.plan.notes.get(label, [])
        if caveat := self._caveats.get(label.dataset):
            cell.notes.append(f"{prefix}: {caveat}" if self._published else caveat)
        if not self._published:
            return
        if self.plan.replaced:
            cell.notes.append(f"{prefix}: other settings ({' '.join(self.plan.replaced)}).")
        if all(key[1] != label.dataset for key in self._published):
            cell.notes.append(f"{prefix}: the paper's table has other data.")
        if self.is_comparable(label.dataset):
            cell.published = self._published.get((label.method, *column))
        if cell.published and is_cost(column.metric):
            cell.notes.append("The published figure is from other hardware.")

    def _add_drops(self) -> None:
        """How far the first metric lies below the oracle's, over the seeds that both have."""
        for (method, column), cell in list(self.cells.items()):
            oracle = self.cells.get((self.plan.oracles.get(method, ""), column))
            if not oracle or column.metric != self.metrics[0]:
                continue
            values = {seed: ideal - own for seed, (ideal, own) in paired(oracle, cell).items()}
            drop = Cell(values, cell.runs, min(cell.planned, oracle.planned))
            drop.status = "" if drop.count else "n/a"
            if cell.published and oracle.published:
                drop.published = Published(oracle.published.mean - cell.published.mean, None)
            self.cells[method, column._replace(metric=column.metric + DROP)] = drop

    def _add_published_rows(self) -> None:
        """Methods that are not run here, under the columns that the table has."""
        columns = {column for _, column in self.cells}
        for (method, *key), figure in published.own_rows(self.plan.experiment).items():
            if (column := Column(*key)) in columns and self.is_comparable(column.dataset):
                self.cells.setdefault((method, column), Cell({}, [], 0, "published", figure))
                self.methods = list(dict.fromkeys([*self.methods, method]))

    def _ordered_columns(self) -> list[Column]:
        columns = list(dict.fromkeys(column for _, column in self.cells))
        datasets = list(dict.fromkeys([*self.plan.datasets, *(c.dataset for c in columns)]))
        groups = {group: i for i, group in enumerate(dict.fromkeys(c[:2] for c in columns))}
        return sorted(columns, key=lambda c: (datasets.index(c.dataset), groups[c[:2]]))


def paired(first: Cell, second: Cell) -> dict[int, tuple[float, float]]:
    """The two scores of each seed at which both runs had the same data and hidden classes."""
    splits = [{run.seed: run.split for run in cell.runs} for cell in (first, second)]
    return {
        seed: (value, second.values[seed])
        for seed, value in first.values.items()
        if seed in second.values and splits[0][seed] == splits[1][seed]
    }


def _test_sets(slot: Slot) -> list[str]:
    return list(dict.fromkeys(split for run in slot.runs for split in run.test_sets))


def _measure(slot: Slot, split: str, metric: str) -> Cell:
    runs = [run for run in slot.runs if run.finished]
    failures = [run for run in slot.runs if not run.finished]
    scores = {run.seed: run.score(metric, split) for run in runs}
    cell = Cell({seed: s for seed, s in scores.items() if s is not None}, runs, slot.planned)
    cell.setting = slot.setting if slot.runs and not slot.shipped else ""
    if not cell.count:
        cell.status = "n/a" if runs else "not run" if slot.skipped else "missing"
    if slot.skipped and not slot.runs:
        cell.notes.append(f"Left for a cluster: {slot.skipped}")
    if failures:
        if not runs:
            cell.status = "OOM" if all(run.out_of_memory for run in failures) else "failed"
        cause = failures[0].error.strip().partition("\n")[0][:300]
        counted = f"{len(failures)} of {slot.planned} runs failed: {cause}"
        cell.notes.append(cause if cell.status == "OOM" else counted)
    if slot.shipped:
        cell.notes.append(f"Not run here: these scores are shipped with srnc-exp {slot.shipped}.")
    if slot.left_out:
        cell.notes.append("Runs with other settings or data were made since, and are left out.")
    if slot.outdated:
        cell.notes.append(
            "Runs that earlier code made are left out. The sweep's command repeats them, or keeps "
            "them with accept_old_code=true."
        )
    if len({run.code for run in runs}) > 1:
        cell.notes.append("These runs were made by different versions of the code.")
    return cell
