"""Run every table of docs/results again, and merge the new scores into it."""

import argparse
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from srnc_exp.commands.main import main as srnc_exp
from srnc_exp.config.experiments import Experiment
from srnc_exp.config.search_path import search_path
from srnc_exp.report.scores import Scores
from srnc_exp.report.tables.plans import Label

DOCS = Path(__file__).parents[1] / "docs/results"


@dataclass(frozen=True)
class Rerun:
    name: str
    overrides: list[str]
    costs: list[float | None]  # the seconds of each run; None where none was kept


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="make tables ARGS=", description=__doc__)
    parser.add_argument("words", nargs="*", help="tables, such as glam_*, and KEY=VALUE for all")
    parser.add_argument("--cost", action="store_true", help="print the cost, and run nothing")
    parser.add_argument("--docs", type=Path, default=DOCS)
    parser.add_argument("--out", default="outputs/tables")
    parser.add_argument("--config-dir", action="append", default=[])
    options = parser.parse_intermixed_args(argv)
    overrides = [word for word in options.words if "=" in word]
    patterns = [word for word in options.words if "=" not in word] or ["*"]
    paths = sorted(options.docs.glob("scores/*.csv"))
    for pattern in patterns:
        if not any(fnmatch(path.stem, pattern) for path in paths):
            parser.error(f"{options.docs} keeps no table called {pattern}.")
    chosen = [path for path in paths if any(fnmatch(path.stem, p) for p in patterns)]
    reruns = [rerun_of(Scores.read(path), options.config_dir) for path in chosen]
    print(cost_of(reruns), flush=True)
    if options.cost:
        return 0

    folders = [f"--config-dir={folder}" for folder in options.config_dir]
    unfinished = []
    for rerun in reruns:
        words = ["-m", *rerun.overrides, "logger=none", f"out={options.out}", *overrides]
        status = srnc_exp([*folders, *words])
        if status == 130:
            return status
        if status or srnc_exp([*folders, "report", options.out, f"--docs={options.docs}"]):
            unfinished.append(rerun.name)
    if unfinished:
        print(f"Not finished: {', '.join(unfinished)}. The same command goes on.", file=sys.stderr)
    return bool(unfinished)


def rerun_of(scores: Scores, config_dirs: Sequence[str]) -> Rerun:
    """On the datasets that were kept, since a table may list one that is not at hand."""
    experiment = Experiment(scores.experiment, search_path(config_dirs))
    datasets = list(dict.fromkeys(label.dataset for label in scores.cells))
    costs: list[float | None] = []
    for cell in experiment.cells(datasets):
        lines = scores.cells.get(Label(cell.method, cell.dataset, cell.variant), [])
        kept = [float(line["cost"]) for line in lines if "cost" in line]
        costs += [statistics.mean(kept) if kept else None] * len(cell.seeds) * (not cell.skipped)
    overrides = [f"experiment={scores.experiment}", f"dataset={','.join(datasets)}"]
    overrides += [word for word in scores.replaced if not word.startswith("dataset=")]
    return Rerun(scores.path.stem, overrides, costs)


def cost_of(reruns: Sequence[Rerun]) -> str:
    rows = [(rerun.name, rerun.costs) for rerun in reruns]
    rows.append(("all", [cost for rerun in reruns for cost in rerun.costs]))
    lines = [f"{'table':<26}{'runs':>6}{'hours':>8}{'runs of unknown cost':>22}"]
    for name, costs in rows:
        hours = sum(filter(None, costs)) / 3600
        lines.append(f"{name:<26}{len(costs):>6}{hours:>8.2f}{costs.count(None):>22}")
    lines.append("Hours are those that the kept runs took. Finished or shared runs are done once.")
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main())
