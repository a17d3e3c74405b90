"""Long-lived workers. One that is killed or loses its GPU costs one job, and is replaced."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, Self

from srnc_exp.process import prepare_process
from srnc_exp.runs.job import Job, Outcome, describe
from srnc_exp.store.fingerprint import module_hashes

_RETRY_SECONDS = 0.5


class Pool:
    """Workers start when first needed, and import `modules` at once: later edits miss them."""

    def __init__(self, size: int, modules: Iterable[str]) -> None:
        self.size = size
        self.modules = sorted(set(modules))
        self.gpus: Sequence[str] = ()  # if set, each new worker sees only the least used of these
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Job] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in self._busy:
            worker.process.kill()
        for worker in self._idle:
            with suppress(OSError):
                worker.connection.send(None)  # so that they all wind down at once
        for worker in [*self._idle, *self._busy]:
            worker.stop()
        self._idle, self._busy = [], {}

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Each job's outcome, as it comes. Jobs that someone else holds are tried again last."""
        queue, held = deque(jobs), list[Job]()
        while queue or held or self._busy:
            while queue and len(self._busy) < self.size:
                self._start(queue.popleft())
            handles = [handle for worker in self._busy for handle in worker.handles]
            waiting = held and len(self._busy) < self.size
            ready = wait(handles, _RETRY_SECONDS if waiting else None)
            if not ready:
                queue, held = deque(held), []
            for worker in [w for w in self._busy if any(h in ready for h in w.handles)]:
                job = self._busy.pop(worker)
                try:
                    outcome, is_sound = worker.receive()
                except (EOFError, OSError):
                    outcome = job.died(worker.stop())
                else:
                    if is_sound:
                        self._idle.append(worker)
                    else:
                        worker.stop()
                if outcome is None:
                    held.append(job)
                else:
                    yield outcome

    def _start(self, job: Job) -> None:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        worker = self._idle.pop() if self._idle else _Worker(self.modules, self._least_used_gpu())
        self._busy[worker] = job
        with suppress(OSError):  # a death shows when the answer is read
            worker.connection.send(job)

    def _least_used_gpu(self) -> str | None:
        return min(self.gpus, key=[worker.gpu for worker in self._busy].count, default=None)


class ThisProcess(Pool):
    """Does each job at once, with no worker."""

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        for job in jobs:
            while (outcome := _done(job)) is None:
                time.sleep(_RETRY_SECONDS)
            yield outcome


def _done(job: Job) -> Outcome | None:
    try:
        return job()
    except Exception as error:
        return Outcome(job.name, *describe(error))


class _Worker:
    def __init__(self, modules: Sequence[str], gpu: str | None) -> None:
        self.gpu = gpu
        context = multiprocessing.get_context("spawn")  # CUDA and OpenMP do not survive a fork
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, modules, gpu))
        # Else the worker would run the user's script again, which may have no guard against that.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self.process.start()
        finally:
            sys.modules["__main__"] = main
        theirs.close()
        self.handles: list[Any] = [self.connection, self.process.sentinel]

    def receive(self) -> tuple[Outcome | None, bool]:
        """The job's outcome, and whether the worker can take another."""
        if not self.connection.poll():  # dead, though a child of its own keeps the pipe open
            raise EOFError
        return self.connection.recv()

    def stop(self) -> str:
        """Let the process end, and say how it did."""
        self.connection.close()
        self.process.join(timeout=20)
        self.process.kill()
        self.process.join()
        code = self.process.exitcode or 0
        if code >= 0:
            return f"Its process exited with status {code}."
        hint = ", perhaps for lack of memory" if code == -signal.SIGKILL else ""
        return f"Its process was killed by {signal.Signals(-code).name}{hint}."


def _serve(connection: Connection, modules: Sequence[str], gpu: str | None) -> None:
    prepare_process()
    if gpu is not None:
        os.environ["CUDA_VISIBLE_DEVICES"] = gpu
    # Ctrl-C and Slurm's warnings reach the whole process group, and are the launcher's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if "SUBMITIT_EXECUTOR" in os.environ:
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_end_with_launcher, daemon=True).start()
    for name in modules:
        with suppress(Exception):  # the run that needs the module reports it
            importlib.import_module(name)
    module_hashes(modules)  # remembered, so that the hashes are those of the code just imported
    with suppress(EOFError, ConnectionError):
        while (job := connection.recv()) is not None:
            connection.send((_done(job), not _has_lost_gpu()))


def _has_lost_gpu() -> bool:
    """After some CUDA errors, such as a failed assert, every later call of the process fails."""
    cuda = sys.modules.get("torch.cuda")
    try:
        if cuda and cuda.is_initialized():
            for index in range(cuda.device_count()):
                if cuda.max_memory_reserved(index):  # asking an unused GPU would take memory on it
                    cuda.synchronize(index)
    except RuntimeError:
        return True
    return False


def _end_with_launcher() -> None:
    """An orphan would keep its run's lock, and cores, from the launcher that comes next."""
    launcher = multiprocessing.parent_process()
    assert launcher is not None
    launcher.join()
    os._exit(1)
