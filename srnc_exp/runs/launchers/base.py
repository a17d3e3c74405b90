"""Where a sweep's jobs are done, and the check that comes before any of them."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from srnc_exp.config.hardware import available_cores, gpu_fault, pick_device, pick_threads
from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError, require
from srnc_exp.runs.fetching import fetch_pretrained
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runs.progress import say
from srnc_exp.runs.run import Run
from srnc_exp.settings import require_count


class Launcher(ABC):
    is_remote = False  # whether jobs run on other machines, with other devices
    waits = True  # false: `launch` only submits, and yields nothing

    def share_cores(self, threads: int | str) -> tuple[int, int | str]:
        """The number of workers on this machine, and what `threads` becomes for each run."""
        return 1, threads

    def share_gpus(self, device: str, pool: Pool) -> str | None:
        """Fit the pool to the GPUs that `device` allows. Returns what the user should know."""
        return None

    @abstractmethod
    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]: ...


class LocalLauncher(Launcher):
    def __init__(self, workers: int | str = 1, workers_per_gpu: int = 4) -> None:
        require(
            workers == "auto" or (isinstance(workers, int) and workers > 0),
            f"launcher.workers must be auto or a whole number from 1 up, not {workers!r}.",
        )
        require_count(1, "launcher", workers_per_gpu=workers_per_gpu)
        self.workers = workers
        self.workers_per_gpu = workers_per_gpu

    def share_cores(self, threads: int | str) -> tuple[int, int | str]:
        cores = available_cores()
        if self.workers == "auto":
            each = 1 if threads == "auto" else int(threads)
            return max(1, cores // each), each
        workers = int(self.workers)
        share = min(max(1, cores // workers), pick_threads("auto"))
        return workers, share if threads == "auto" else threads

    def share_gpus(self, device: str, pool: Pool) -> str | None:
        if pool.size == 1 or device == "cpu":
            return None
        (found,) = pool.run([_FindGpus(device)])
        if not found.value:
            return None
        pool.close()  # the worker that looked holds memory on every GPU
        if device in ("auto", "cuda"):
            pool.gpus = found.value
        pool.size = min(pool.size, self.workers_per_gpu * len(found.value))
        return (
            f"{pool.size} workers share GPU {', '.join(found.value)}. "
            f"launcher.workers_per_gpu={self.workers_per_gpu} limits them; device=cpu does not."
        )

    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]:
        return pool.run(jobs)


def check_before_training(runs: Sequence[Run], pool: Pool, launcher: Launcher) -> list[Outcome]:
    """Raise the first UsageError that a run's setting would meet. Other errors are the run's."""
    settings = {run.setting: run for run in reversed(runs)}
    if runs and (news := launcher.share_gpus(runs[0].config["device"], pool)):
        say(news)
    outcomes = []
    for outcome in pool.run(_Check(run, launcher.is_remote) for run in settings.values()):
        if outcome.state == "mistake":
            where = f"With {outcome.name}: " if len(settings) > 1 else ""
            raise UsageError(where + outcome.message)
        outcomes.append(outcome)
    return outcomes


@dataclass(frozen=True)
class _FindGpus:
    """Its value lists the working GPUs that `device` allows, as CUDA_VISIBLE_DEVICES names them."""

    device: str
    name: str = "GPUs"

    def __call__(self) -> Outcome:
        import torch

        indices = list(range(torch.cuda.device_count()))
        if pick_device(self.device) != "cpu" and ":" in self.device:
            indices = [int(self.device.partition(":")[2])]
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        names = [visible.split(",")[i] if visible else str(i) for i in indices if not gpu_fault(i)]
        return Outcome(self.name, "finished", value=names)

    def died(self, cause: str) -> Outcome:
        return Outcome(self.name, "failed", cause)


@dataclass(frozen=True)
class _Check:
    """Done in a worker, which spares the launcher torch. Its value is the model's search space."""

    run: Run
    is_remote: bool

    @property
    def name(self) -> str:
        return " ".join(f"{group}={name}" for group, name in self.run.config["choices"].items())

    def __call__(self) -> Outcome:
        from srnc_exp import pipeline

        config = self.run.as_config()
        if not self.is_remote:
            pick_device(config.device)
        pipeline.check(config)
        if self.is_remote:  # the nodes may have no network
            fetch_pretrained(config, say)
        return Outcome(self.name, "finished", value=instantiate(config, "model").search_space)

    def died(self, cause: str) -> Outcome:
        return Outcome(self.name, "failed", cause)
