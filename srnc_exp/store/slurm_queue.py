"""What was submitted to Slurm from an `out` folder, and what of it is still in the queue."""

import json
import os
import subprocess
from pathlib import Path

from srnc_exp.store.storage import write_text

_TIMEOUT_SECONDS = 30


def note_submission(out: Path, tasks: dict[str, list[str]]) -> None:
    """`tasks` gives the names of the jobs in each Slurm task."""
    path = out / "slurm" / f"{next(iter(tasks))}.submission.json"
    write_text(path, json.dumps({"format": 1, "tasks": tasks}))


def live_tasks() -> set[str] | None:
    """The ids of this user's pending and running tasks, or None if Slurm does not answer."""
    answer = _ask("squeue", "--me", "--noheader", "--array", "--all", "--format=%i")
    return None if answer is None else set(answer.split())


def final_state(task: str) -> str | None:
    """How a task ended, if the cluster keeps accounts."""
    answer = _ask("sacct", "--parsable2", "--format=JobID,State", f"--jobs={task}") or ""
    rows = [line.split("|") for line in answer.splitlines()]
    return next((row[1] for row in rows if row[0] == task), None)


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


def _ask(*command: str) -> str | None:
    # A user's SQUEUE_PARTITION or SQUEUE_STATES would hide tasks, which then seem to have ended.
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("SQUEUE_", "SACCT_"))}
    try:
        return subprocess.check_output(
            command, env=environment, stderr=subprocess.DEVNULL, text=True, timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return None
