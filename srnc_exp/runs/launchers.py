"""Where a sweep's jobs are done, and the check that comes before any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from srnc_exp.config.hardware import available_cores, pick_device
from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError, require
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.pool import Pool
from srnc_exp.runs.run import Run


class Launcher(ABC):
    is_remote = False  # whether jobs run on other machines, with other devices
    waits = True  # false: `launch` only submits, and yields nothing

    def share_cores(self, threads: int | str) -> tuple[int, int | str]:
        """The number of workers on this machine, and what `threads` becomes for each run."""
        return 1, threads

    @abstractmethod
    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]: ...


class LocalLauncher(Launcher):
    def __init__(self, workers: int | str = 1) -> None:
        require(
            workers == "auto" or (isinstance(workers, int) and workers > 0),
            f"launcher.workers must be auto or a whole number from 1 up, not {workers!r}.",
        )
        self.workers = workers

    def share_cores(self, threads: int | str) -> tuple[int, int | str]:
        cores = available_cores()
        if self.workers == "auto":
            each = 1 if threads == "auto" else int(threads)
            return max(1, cores // each), each
        workers = int(self.workers)
        return workers, max(1, cores // workers) if threads == "auto" else threads

    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]:
        return pool.run(jobs)


def check_before_training(runs: Sequence[Run], pool: Pool, launcher: Launcher) -> list[Outcome]:
    """Raise the first UsageError that a run's setting would meet. Other errors are the run's."""
    settings = {run.setting: run for run in reversed(runs)}
    outcomes = []
    for outcome in pool.run(_Check(run, not launcher.is_remote) for run in settings.values()):
        if outcome.state == "mistake":
            where = f"With {outcome.name}: " if len(settings) > 1 else ""
            raise UsageError(where + outcome.message)
        outcomes.append(outcome)
    return outcomes


@dataclass(frozen=True)
class _Check:
    """Done in a worker, which spares the launcher torch. Its value is the model's search space."""

    run: Run
    check_device: bool

    @property
    def name(self) -> str:
        return " ".join(f"{group}={name}" for group, name in self.run.config["choices"].items())

    def __call__(self) -> Outcome:
        from srnc_exp import pipeline

        config = self.run.as_config()
        if self.check_device:
            pick_device(config.device)
        pipeline.check(config)
        return Outcome(self.name, "finished", value=instantiate(config, "model").search_space)

    def died(self, cause: str) -> Outcome:
        return Outcome(self.name, "failed", cause)
