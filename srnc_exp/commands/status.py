"""`srnc-exp status`: what has become of every planned run."""

from argparse import Namespace
from collections import Counter, defaultdict
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from srnc_exp.commands.arguments import out_folder
from srnc_exp.runs.progress import plain_console
from srnc_exp.store import records
from srnc_exp.store.records import Record
from srnc_exp.store.run_folder import damaged_files
from srnc_exp.store.slurm_queue import queued_jobs

_ALWAYS = ("finished", "running", "failed", "missing")
_STATES = ("finished", "running", "queued", "failed", "OOM", "skipped", "missing")
_MOST_LISTED = 20


def main(args: Namespace) -> int:
    return status_command(out_folder(args.words))


def status_command(out: Path) -> int:
    """Exits 0 whatever it finds: it reports on runs, and does none."""
    runs, sweeps, console = records.read_runs(out), records.read_sweeps(out), plain_console()
    by_id = {}
    for record in runs.records:
        folder = records.run_folder(out, record["id"])
        if damaged := damaged_files(folder, record):
            reason = f"{', '.join(damaged)} changed after the run, so the next launch repeats it"
            runs.corrupt.append(records.Corrupt(folder, reason))
        else:
            by_id[record["id"]] = record
    queued = queued_jobs(out)
    states = {name: _state(record) for name, record in by_id.items()}
    states |= {name: "queued" for name in queued if states.get(name) != "finished"}
    for work in out.glob("work/*"):
        if records.is_running(records.run_folder(out, work.name)):
            states[work.name] = "running"

    rows: list[tuple[str, Counter[str]]] = []
    planned: dict[str, str] = {}
    for sweep in sweeps.records:
        own = {
            cell["id"]: states.get(cell["id"], "skipped" if cell.get("skipped") else "missing")
            for cell in sweep["cells"]
        }
        planned |= own
        launched = sweep["created"][:16].replace("T", " ")
        rows.append((f"{sweep['name']} {launched}", Counter(own.values())))
    everything = planned | {name: s for name, s in states.items() if not name.startswith("trial ")}
    console.print(_table([*rows, ("all runs", Counter(everything.values()))]))

    failed = defaultdict(list)
    for name, state in everything.items():
        if state in ("failed", "OOM"):
            failed[by_id[name]["error"]].append(name)
    for cause, names in failed.items():
        _list(console, f"Failed: {cause}", names)
    for state in ("running", "missing"):
        names = [name for name, own_state in everything.items() if own_state == state]
        _list(console, f"{state.capitalize()}:", names)
    corrupt = [f"{item.path}: {item.reason}" for item in runs.corrupt + sweeps.corrupt]
    _list(console, "Corrupt, and skipped:", corrupt, len(corrupt))
    if queued:
        arrays = sorted({task.partition("_")[0] for task in queued.values()})
        console.print(f"Slurm still has work of this folder. To cancel: scancel {' '.join(arrays)}")
    return 0


def _state(record: Record) -> str:
    return "OOM" if records.is_out_of_memory(record) else record["status"]


def _table(rows: list[tuple[str, Counter[str]]]) -> Table:
    shown = [s for s in _STATES if s in _ALWAYS or any(counts[s] for _, counts in rows)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("sweep (launched, UTC)", overflow="fold")
    for state in shown:
        table.add_column(state, justify="right", no_wrap=True)
    for label, counts in rows:
        table.add_row(label, *(str(counts[state]) for state in shown))
    return table


def _list(console: Console, title: str, lines: list[str], most: int = _MOST_LISTED) -> None:
    if lines:
        more = [f"and {len(lines) - most} more"] if len(lines) > most else []
        console.print("\n  ".join([title, *lines[:most], *more]))
