"""`hydra/launcher=NAME`: a Hydra multirun on any launcher plug-in, each job a pack of runs."""

import math
import multiprocessing
import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import psutil
from omegaconf import DictConfig, OmegaConf

from srnc_exp.config.hydra_loader import BASE, HydraLoader, hydra_command
from srnc_exp.config.overrides import as_override, last_value
from srnc_exp.config.search_path import search_path
from srnc_exp.errors import require
from srnc_exp.runs.job import Job, Outcome
from srnc_exp.runs.launchers.base import Launcher, LocalLauncher
from srnc_exp.runs.launchers.pool import Pool
from srnc_exp.runs.launchers.sbatch import overruling, submitting
from srnc_exp.settings import require_count
from srnc_exp.store.storage import replacing

_POLL_SECONDS = 1


class HydraLauncher(Launcher):
    def __init__(
        self, runs_per_task: int, max_tasks: int, overrides: list[str], config_dirs: list[str]
    ) -> None:
        self.name = last_value(overrides, "hydra/launcher")
        require(self.name, "Name a launcher plug-in, such as hydra/launcher=joblib.")
        require_count(1, "launcher", runs_per_task=runs_per_task, max_tasks=max_tasks)
        self.runs_per_task, self.max_tasks = runs_per_task, max_tasks
        self.overrides, self.folders = overrides, search_path(config_dirs)
        plugin = HydraLoader(self.folders).compose(BASE, overrides).hydra.launcher
        self.is_remote = not plugin._target_.endswith((".JoblibLauncher", ".LocalLauncher"))
        self._allocates = self.is_remote and "cpus_per_task" in plugin
        self._sharing = LocalLauncher(plugin.n_jobs if plugin.get("n_jobs", 0) > 0 else "auto")
        self._least_tasks = 1
        self._hidden: set[str] = set()
        if plugin._target_.endswith(".SlurmLauncher"):
            settings: Any = OmegaConf.to_container(plugin)
            self._hidden = overruling({k: v for k, v in settings.items() if v is not None})

    def share_cores(self, threads: int | str) -> tuple[int, int | str]:
        if not self._allocates:  # its jobs share a machine's cores, as those of launcher=parallel
            self._least_tasks, threads = self._sharing.share_cores(threads)
        return 1, threads

    def launch(
        self, jobs: Sequence[Job], pool: Pool, out: Path, say: Callable[[str], None]
    ) -> Iterator[Outcome]:
        pool.close()
        packed = math.ceil(len(jobs) / self.runs_per_task) if self.is_remote else 1
        count = min(max(packed, self._least_tasks), self.max_tasks, len(jobs))
        (out / "hydra").mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{self.name}-", dir=out / "hydra"))
        for task in range(count):
            (folder / f"{task}.pack").write_bytes(pickle.dumps((jobs[task::count], pool.modules)))
        say(f"Hydra launches {count} jobs on {self.name}. Their logs are in {folder}.")
        words = [as_override("hydra.sweep.dir", str(folder)), as_override("out", str(folder))]
        words += [*self.overrides, f"+task=range({count})", "--multirun"]
        # In a process of its own, since a plug-in returns only when all of its jobs have ended.
        hydra = multiprocessing.get_context("spawn").Process(
            target=_multirun, args=(self.folders, words, folder / "hydra.log", self._hidden)
        )
        hydra.start()
        waiting, read = {job.name: job for job in jobs}, set[Path]()
        try:
            alive = True
            while alive:
                hydra.join(_POLL_SECONDS)
                alive = hydra.is_alive()  # first, so that the last look finds every outcome
                for path in sorted(set(folder.glob("*.outcome")) - read):
                    read.add(path)
                    outcome = pickle.loads(path.read_bytes())
                    if waiting.pop(outcome.name, None):
                        yield outcome
        finally:
            if hydra.is_alive():
                for process in [*psutil.Process(hydra.pid).children(recursive=True), hydra]:
                    with suppress(psutil.Error):
                        process.kill()
                if self.is_remote:
                    say(f"Jobs that {self.name} has submitted go on without this command.")
        last = (folder / "hydra.log").read_text(errors="replace").strip().rpartition("\n")[2]
        cause = f"Hydra's {self.name} launcher ended before this was done: {last} See {folder}."
        yield from (Outcome(name, "failed", cause) for name in waiting)


def _multirun(folders: list[Path], words: list[str], log: Path, hidden: set[str]) -> None:
    with log.open("w", buffering=1) as file, redirect_stdout(file), submitting(hidden):
        try:
            hydra_command(folders, words, _do_pack)
        except Exception as error:
            print(error, f"{type(error).__name__}: {error}".partition("\n")[0], sep="\n")
    for child in multiprocessing.active_children():  # joblib keeps idle workers for minutes
        child.terminate()


def _do_pack(config: DictConfig) -> None:
    """One Hydra job. A worker does its runs, so that a killed run spares the rest."""
    multiprocessing.set_start_method("spawn", force=True)  # joblib's own is unknown to a child
    folder = Path(config.out)
    jobs, modules = pickle.loads((folder / f"{config.task}.pack").read_bytes())
    paths = {job.name: folder / f"{config.task}-{n}.outcome" for n, job in enumerate(jobs)}
    with Pool(1, modules) as pool:
        for outcome in pool.run(job for job in jobs if not paths[job.name].exists()):  # requeued
            with replacing(paths[outcome.name]) as scratch:
                scratch.write_bytes(pickle.dumps(outcome))
