"""What was submitted to Slurm from an `out` folder, and what of it is still in the queue."""

import json
import subprocess
from pathlib import Path

from srnc_exp.store.storage import write_text


def note_submission(out: Path, tasks: dict[str, list[str]]) -> None:
    """`tasks` gives the names of the jobs in each Slurm task."""
    path = out / "slurm" / f"{next(iter(tasks))}.submission.json"
    write_text(path, json.dumps({"format": 1, "tasks": tasks}))


def live_tasks() -> set[str] | None:
    """The ids of tasks that are pending or running, or None if Slurm does not answer."""
    command = ["squeue", "--noheader", "--array", "--all", "--format=%i"]
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return set(answer.stdout.split())


def queued_jobs(out: Path) -> dict[str, str]:
    """The task of each job whose task is still in the queue."""
    paths = sorted(out.glob("slurm/*.submission.json"))
    live = (paths and live_tasks()) or set()
    return {
        name: task
        for path in paths
        for task, names in json.loads(path.read_bytes())["tasks"].items()
        if task in live
        for name in names
    }
