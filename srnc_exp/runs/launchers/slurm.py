"""`launcher=slurm`: jobs packed into the tasks of one array.

The settings are those of Hydra's submitit launcher, checked against its schema. Its `launch` is
not called: that gives one task per run, and no job id until every task has ended.
"""

import json
import math
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import submitit
from submitit.core.utils import FailedJobError

from srnc_exp.errors import UsageError, require
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.launchers import sbatch
from srnc_exp.runs.launchers.base import Launcher
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runs.run import Run
from srnc_exp.settings import require_count, require_switch, require_weight
from srnc_exp.store.slurm_queue import final_state, live_tasks, note_submission

_FIRST_POLL_SECONDS, _LAST_POLL_SECONDS = 2, 30


class SlurmLauncher(Launcher):
    is_remote = True

    def __init__(
        self, runs_per_task: int, max_tasks: int, wait: bool, grace_s: float = 90, **settings: Any
    ) -> None:
        require_count(1, "launcher", runs_per_task=runs_per_task, max_tasks=max_tasks)
        require_switch("launcher", wait=wait)
        require_weight("launcher", grace_s=grace_s)
        self.grace_s = grace_s
        self.runs_per_task = runs_per_task
        self.max_tasks = max_tasks
        self.waits = wait
        self.settings = sbatch.checked(settings)
        require(
            shutil.which("sbatch") and shutil.which("srun"),
            "launcher=slurm needs sbatch and srun, which are not on PATH. "
            "Run this on a login node, or use launcher=parallel.",
        )

    def share_gpus(self, device: str, pool: Pool) -> str | None:
        if device == "cpu" or any(f == "gres" or "gpus" in f for f in sbatch.flags(self.settings)):
            return None
        return (
            "Warning: the tasks ask for no GPU, and Slurm gives none unasked, even in a GPU "
            "partition. Add launcher.gpus_per_node=1, or device=cpu if the CPU is what you want."
        )

    def packs(self, jobs: Sequence[Job]) -> list[Sequence[Job]]:
        """Dealt in turn, so that one slow row does not land in one task."""
        count = min(math.ceil(len(jobs) / self.runs_per_task), self.max_tasks)
        return [jobs[first::count] for first in range(count)]

    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]:
        pool.close()
        folder, packs = out / "slurm", self.packs(jobs)
        submitted = self._submit([_Task(pack, pool.modules, folder) for pack in packs], folder)
        tasks = {
            task.job_id: [job.name for job in pack]
            for task, pack in zip(submitted, packs, strict=True)
        }
        note_submission(out, tasks)
        array = submitted[0].job_id.partition("_")[0]
        say(f"Submitted Slurm job {array}: {len(tasks)} tasks. Their logs are in {folder}.")
        try:
            if self.waits:
                yield from self._watch(submitted, packs, folder, say)
        finally:
            live = live_tasks()
            if left := [task for task in tasks if live is None or task in live]:
                say(
                    f"{len(left)} of {len(tasks)} tasks are still queued or running, and go on "
                    f"without this command.\nTo cancel them: scancel {array}\n"
                    f"To follow them: srnc-exp status {out}"
                )

    def _submit(self, tasks: list["_Task"], folder: Path) -> list[submitit.Job]:
        require(
            folder.is_dir() or not folder.exists(),
            f"{folder} must be a folder. Move it away, or change out=.",
        )
        executor = submitit.SlurmExecutor(folder, self.settings["max_num_timeout"])
        executor.update_parameters(**sbatch.parameters(self.settings))
        try:
            with sbatch.submitting(sbatch.overruling(self.settings)):
                return executor.submit_array(tasks)
        except FailedJobError as error:
            raise UsageError(
                f"Slurm refused the job: {' '.join(str(error).split())} Check the launcher.* keys."
            ) from None

    def _watch(
        self,
        submitted: list[submitit.Job],
        packs: list[Sequence[Job]],
        folder: Path,
        say: Callable[[str], None],
    ) -> Iterator[Outcome]:
        """Follows the queue itself: without accounting, submitit would wait for a killed task."""
        followed = [
            _Followed(task, {job.name: job for job in pack}, folder, self.grace_s)
            for task, pack in zip(submitted, packs, strict=True)
        ]
        pause: float = _FIRST_POLL_SECONDS
        answered = True
        while followed:
            time.sleep(pause)
            pause = min(pause * 1.1, _LAST_POLL_SECONDS)
            live = live_tasks()  # first, so that a task seen to be gone has written all it will
            if live is None and answered:
                say("squeue does not answer. Finished runs are still collected.")
            answered = live is not None
            for one in followed:
                yield from one.news(live)
            followed = [one for one in followed if one.jobs or one.task.job_id in (live or ())]


@dataclass
class _Followed:
    """A submitted task, and those of its jobs whose outcome is still to come."""

    task: submitit.Job
    jobs: dict[str, Job]
    folder: Path
    grace_s: float  # on NFS, a file that another machine made can take a minute to appear
    gone_since: float | None = None

    def news(self, live: set[str] | None) -> Iterator[Outcome]:
        if live is not None:
            now = time.monotonic()
            self.gone_since = None if self.task.job_id in live else self.gone_since or now
        gone = self.gone_since is not None
        overdue = self.gone_since is not None and time.monotonic() - self.gone_since >= self.grace_s
        latest = {o.name: o for o in _read_outcomes(_outcomes_path(self.folder, self.task.job_id))}
        for name in [name for name in latest if name in self.jobs]:
            job = self.jobs[name]
            if latest[name].state == "failed":
                is_final = gone  # until then, a requeue may yet mend it
            else:
                is_final = overdue or not isinstance(job, Run) or job.has_ended()
            if is_final:
                del self.jobs[name]
                yield latest[name]
        if overdue and self.jobs:
            state = final_state(self.task.job_id)
            cause = (
                f"Slurm task {self.task.job_id} ended{f' as {state}' if state else ''} before "
                f"this was done. See {self.task.paths.stdout}."
            )
            yield from (Outcome(name, "failed", cause) for name in sorted(self.jobs))
            self.jobs = {}


@dataclass(frozen=True)
class _Task:
    """Runs on a compute node. Its worker does the runs, so a killed run spares the rest."""

    jobs: Sequence[Job]
    modules: list[str]
    folder: Path

    def __call__(self) -> None:
        path = _outcomes_path(self.folder, submitit.JobEnvironment().job_id)
        ended = {o.name for o in _read_outcomes(path) if o.state != "failed"}  # before a requeue
        with Pool(1, self.modules) as pool:
            for outcome in pool.run(job for job in self.jobs if job.name not in ended):
                with path.open("a", encoding="utf-8") as file:
                    file.write("\n" + json.dumps(asdict(outcome)))  # apart from a torn line
                print(outcome.state, outcome.name, outcome.message, flush=True)

    def checkpoint(self) -> submitit.helpers.DelayedSubmission:
        """Having this makes submitit requeue on preemption and at the time limit."""
        return submitit.helpers.DelayedSubmission(self)


def _outcomes_path(folder: Path, task: str) -> Path:
    return folder / f"{task}.outcomes.jsonl"


def _read_outcomes(path: Path) -> list[Outcome]:
    """Leaves out a line that a kill has torn, or that has not arrived whole."""
    outcomes = []
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError):
                outcomes.append(Outcome(**json.loads(line)))
    return outcomes
