"""`launcher=slurm`: jobs packed into the tasks of one array.

The settings are those of Hydra's submitit launcher, checked against its schema. Its `launch` is
not called: that gives one task per run, and no job id until every task has ended.
"""

import json
import math
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import submitit
from hydra_plugins.hydra_submitit_launcher.config import BaseQueueConf, SlurmQueueConf
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException
from submitit.core.utils import FailedJobError

from srnc_exp.errors import UsageError, require
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.launchers import Launcher
from srnc_exp.runs.pool import Pool
from srnc_exp.runs.slurm_queue import live_tasks, note_submission

_FIRST_POLL_SECONDS, _LAST_POLL_SECONDS = 2, 30


class SlurmLauncher(Launcher):
    is_remote = True

    def __init__(self, runs_per_task: int, max_tasks: int, wait: bool, **settings: Any) -> None:
        for key, value in {"runs_per_task": runs_per_task, "max_tasks": max_tasks}.items():
            require(
                isinstance(value, int) and value > 0,
                f"launcher.{key} must be a whole number from 1 up, not {value!r}.",
            )
        require(isinstance(wait, bool), f"launcher.wait is true or false, not {wait!r}.")
        self.runs_per_task = runs_per_task
        self.max_tasks = max_tasks
        self.waits = wait
        self.settings = _checked(settings)
        require(
            shutil.which("sbatch") and shutil.which("srun"),
            "launcher=slurm needs sbatch and srun, which are not on PATH. "
            "Run this on a login node, or use launcher=parallel.",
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
                yield from _watch(submitted, tasks, folder)
        finally:
            live = live_tasks()
            if left := [task for task in tasks if live is None or task in live]:
                say(
                    f"{len(left)} of {len(tasks)} tasks are still queued or running, and go on "
                    f"without this command.\nTo cancel them: scancel {array}\n"
                    f"To follow them: srnc-exp status {out}"
                )

    def _submit(self, tasks: list["_Task"], folder: Path) -> list[submitit.Job]:
        settings = dict(self.settings)
        executor = submitit.AutoExecutor(
            folder, cluster="slurm", slurm_max_num_timeout=settings.pop("max_num_timeout")
        )
        shared = BaseQueueConf.__dataclass_fields__
        executor.update_parameters(
            **{key if key in shared else f"slurm_{key}": value for key, value in settings.items()}
        )
        try:
            return executor.submit_array(tasks)
        except FailedJobError as error:
            raise UsageError(
                f"Slurm refused the job: {' '.join(str(error).split())} Check the launcher.* keys."
            ) from None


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
                    file.write(json.dumps(asdict(outcome)) + "\n")
                print(outcome.state, outcome.name, outcome.message, flush=True)

    def checkpoint(self) -> submitit.helpers.DelayedSubmission:
        """Having this makes submitit requeue on preemption and at the time limit."""
        return submitit.helpers.DelayedSubmission(self)


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    try:
        merged = OmegaConf.merge(OmegaConf.structured(SlurmQueueConf), settings)
    except OmegaConfBaseException as error:
        raise UsageError(f"launcher.{error.full_key}: {str(error).splitlines()[0]}") from None
    checked: Any = OmegaConf.to_container(merged)
    require(
        checked["nodes"] == checked["tasks_per_node"] == 1,
        "A run uses one process. Leave out launcher.nodes and launcher.tasks_per_node.",
    )
    require(
        checked["signal_delay_s"] < 60 * checked["timeout_min"],
        "launcher.signal_delay_s must be shorter than launcher.timeout_min, or a task is requeued "
        "as soon as it starts.",
    )
    ours = ("_target_", "submitit_folder")
    return {key: value for key, value in checked.items() if key not in ours and value is not None}


def _watch(
    submitted: list[submitit.Job], tasks: dict[str, list[str]], folder: Path
) -> Iterator[Outcome]:
    """Follows the queue itself: without accounting, submitit would wait for a killed task."""
    waiting = {task: set(names) for task, names in tasks.items()}
    handles = {task.job_id: task for task in submitted}
    pause: float = _FIRST_POLL_SECONDS
    while waiting:
        time.sleep(pause)
        pause = min(pause * 1.1, _LAST_POLL_SECONDS)
        live = live_tasks()  # first, so that a task seen to be gone has written all it will
        for task, names in list(waiting.items()):
            gone = live is not None and task not in live
            latest = {o.name: o for o in _read_outcomes(_outcomes_path(folder, task))}
            for name, outcome in latest.items():
                # Until its task is gone, a requeue may yet mend a failure.
                if name in names and (gone or outcome.state != "failed"):
                    names.remove(name)
                    yield outcome
            if gone:
                del waiting[task]
                if names:
                    cause = _ending(handles[task])
                    yield from (Outcome(name, "failed", cause) for name in sorted(names))


def _ending(task: submitit.Job) -> str:
    state = task.get_info(mode="force").get("State") if shutil.which("sacct") else None
    how = f" as {state}" if state else ""
    return f"Slurm task {task.job_id} ended{how} before this was done. See {task.paths.stdout}."


def _outcomes_path(folder: Path, task: str) -> Path:
    return folder / f"{task}.outcomes.jsonl"


def _read_outcomes(path: Path) -> list[Outcome]:
    lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
    return [Outcome(**json.loads(line)) for line in lines]
