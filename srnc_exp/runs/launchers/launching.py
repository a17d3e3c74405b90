"""Handing jobs to a launcher, and showing their progress."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from srnc_exp.errors import UsageError, require
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.launchers.base import Launcher
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runs.progress import ProgressDisplay
from srnc_exp.store.out_folder import require_usable


def prepare_out(out: Path) -> Path:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {out}: {error.strerror}. Change out=.") from None
    require(os.access(out, os.W_OK), f"Cannot write to {out}. Change out=.")
    require_usable(out)
    return out


def launch(
    launcher: Launcher, jobs: Sequence[Job], pool: Pool, out: Path, noun: str
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    if not jobs:
        return outcomes
    with ProgressDisplay(noun, len(jobs)) as progress:
        stream: Any = launcher.launch(jobs, pool, out, progress.say)
        with closing(stream):  # so that an interrupted launcher has its last word
            for outcome in stream:
                progress.job(outcome)
                outcomes.append(outcome)
    return outcomes
