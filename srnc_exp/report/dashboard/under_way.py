"""Runs that have no result yet: running, queued, or cut off."""

import re
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from srnc_exp.report.dashboard.curves import read_curves
from srnc_exp.report.tables.layout import command_line
from srnc_exp.store import records
from srnc_exp.store.portable import Portable
from srnc_exp.store.slurm_queue import queued_jobs

_RUN_ID = re.compile(r"(?P<choices>.+)-s(?P<seed>\d+)-(?P<setting>\w+)")
_SLURM_SECONDS = 30  # between questions to Slurm, whose controller serves a whole cluster


def states(out: Path) -> dict[str, str]:
    """By run id, what the work folders and Slurm's queue say."""
    found = {work.name: "interrupted" for work in out.glob("work/*")}
    running = [name for name in found if records.is_running(records.run_folder(out, name))]
    found |= dict.fromkeys(_in_slurm(out, time.monotonic() // _SLURM_SECONDS), "queued")
    found |= dict.fromkeys(running, "running")
    return {name: state for name, state in found.items() if _RUN_ID.fullmatch(name)}


def unfinished(out: Path, ended: dict[str, bool]) -> Iterator[dict[str, Any]]:
    """Each as a row of the run list. `ended` says of each run with a result whether it finished."""
    found = states(out)
    sweeps = records.read_sweeps(out).records if found else []
    cells = {cell["id"]: cell for sweep in sweeps for cell in sweep["cells"]}
    for name in _waiting(sweeps, {name for name, state in found.items() if state == "running"}):
        if name not in ended and found.get(name) != "running":
            found[name] = "queued"
    for name, state in found.items():
        parts = _RUN_ID.fullmatch(name)
        retried = state == "running" or (state == "queued" and not ended.get(name))
        if parts and (retried or name not in ended):
            # A run of no sweep is known by its id alone until it ends.
            groups = ("model", "dataset", "shift", "graph")
            choices = zip(groups, parts["choices"].split("-", 3), strict=False)
            overrides = Portable({})(cells.get(name, {}).get("overrides") or [])
            settings = dict(choices) | dict(word.partition("=")[::2] for word in overrides)
            settings.pop("seed", None)
            yield {
                "id": name,
                "status": state,
                "seed": int(parts["seed"]),
                "setting": parts["setting"],
                "settings": settings,
                "command": command_line(overrides) if overrides else "",
            }


def curves_so_far(out: Path, name: str, points: int) -> list[dict[str, Any]]:
    work = records.work_folder(records.run_folder(out, name))
    with suppress(OSError, ValueError):  # it has logged nothing, or has just ended
        logs = work.glob("*/metrics.jsonl")
        return read_curves(max(logs, key=lambda log: log.stat().st_mtime_ns), points)
    return []


def _waiting(sweeps: list[records.Record], running: Collection[str]) -> Iterator[str]:
    """The runs of each sweep that is at work: the last that planned one of the running runs."""
    last = {cell["id"]: number for number, sweep in enumerate(sweeps) for cell in sweep["cells"]}
    for number in {last[name] for name in running if name in last}:
        yield from (cell["id"] for cell in sweeps[number]["cells"] if not cell.get("skipped"))


@lru_cache(maxsize=1)
def _in_slurm(out: Path, period: float) -> list[str]:
    return list(queued_jobs(out))
