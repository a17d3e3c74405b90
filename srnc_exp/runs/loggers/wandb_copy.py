"""One W&B run, written by a thread of its own, so that training never waits for W&B."""

import io
import json
import os
import secrets
import shutil
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnc_exp.store.records import Record
from srnc_exp.store.storage import write_text

_SECONDS_BETWEEN_SENDS = 5


@dataclass(frozen=True)
class Account:
    mode: str
    project: str
    entity: str | None
    tags: list[str]
    timeout_s: float


@dataclass(frozen=True)
class Subject:
    """The run that is copied. Its `folder` exists only once it has ended."""

    folder: Path
    setting: str
    code: dict[str, Any]
    config: dict[str, Any]
    group: str | None


class _Copy(ABC):
    def __init__(self, account: Account, out: Path) -> None:
        os.environ["WANDB_ERROR_REPORTING"] = "false"  # it would use the network, even offline
        import wandb  # not in the thread, where it could clash with the run's own imports

        self.account, self._out, self._wandb = account, out, wandb
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._write_or_note_error, daemon=True)
        self._thread.start()

    @abstractmethod
    def _write(self) -> None: ...

    def wait(self) -> None:
        """Raises what went wrong. The limit also covers what W&B's own timeouts leave out."""
        self._thread.join(2 * self.account.timeout_s)
        if self._thread.is_alive():
            raise TimeoutError(f"no answer in {2 * self.account.timeout_s:g} s")
        if self._error:
            raise self._error

    def _write_or_note_error(self) -> None:
        try:
            self._write()
        except Exception as error:
            self._error = error

    @contextmanager
    def _open(self, **identity: Any) -> Iterator[Any]:
        account = self.account
        # A worker does many runs, so its output and load say little about one.
        settings = self._wandb.Settings(
            silent=True,
            console="off",
            disable_git=True,
            x_disable_stats=True,
            x_disable_meta=True,
            x_save_requirements=False,
            init_timeout=account.timeout_s,
            finish_timeout=account.timeout_s,
            finish_timeout_raises=True,
        )
        with _no_keyboard():
            run = self._wandb.init(
                dir=self._out,
                mode=account.mode,
                project=account.project,
                entity=account.entity,
                tags=account.tags or None,
                reinit="create_new",
                settings=settings,
                **identity,
            )
        try:
            yield run
        except Exception:
            run.finish(exit_code=1)
            raise
        run.finish()


class TableCopy(_Copy):
    def __init__(
        self, account: Account, out: Path, name: str, header: list[str], rows: list[list[Any]]
    ) -> None:
        self._name, self._header = name, header
        self._rows = [[None if value == "" else value for value in row] for row in rows]
        super().__init__(account, out)

    def _write(self) -> None:
        with self._open(name=f"{self._name}-table", group=self._name, job_type="table") as run:
            run.log({"results": self._wandb.Table(columns=self._header, data=self._rows)})


class RunCopy(_Copy):
    """Sends the lines of `curves` as they come. A run of a few seconds is sent when it ends."""

    def __init__(self, account: Account, subject: Subject, curves: Path) -> None:
        self._subject, self._curves = subject, curves
        self._ended = threading.Event()
        self._record: Record | None = None
        self._bytes_read = self._lines_read = 0
        self._opened = False
        self._steps: dict[str, int] = {}
        out = subject.folder.parents[1]
        # Kept until the run is finished, so that a requeued one goes on as the same W&B run.
        attempt = f"{subject.folder.name}-{subject.code['fingerprint']}"
        self._id_file = out / "wandb" / "unfinished" / attempt
        super().__init__(account, out)

    def end(self, record: Record | None) -> None:
        """`record` is that of the finished run, or None if it did not finish."""
        self._record = record
        self._ended.set()
        try:
            self.wait()
        except Exception:
            if not self._opened:  # W&B's client keeps the id of a run that it failed to open
                self._id_file.unlink(missing_ok=True)
            raise
        if record:
            self._id_file.unlink(missing_ok=True)

    def _write(self) -> None:
        if self._ended.wait(_SECONDS_BETWEEN_SENDS) and self._record is None:
            return
        subject, wandb_id = self._subject, self._stable_id()
        with self._open(
            id=wandb_id,
            resume="allow" if self.account.mode == "online" else None,
            name=subject.folder.name,
            group=subject.group,
            job_type=subject.config["choices"]["model"],
            config=subject.config | {"run_id": subject.folder.name, "setting": subject.setting},
        ) as run:
            self._opened = True
            while not self._ended.is_set():
                with suppress(FileNotFoundError):  # the run has just moved into its folder
                    self._send(run, self._curves)
                self._ended.wait(_SECONDS_BETWEEN_SENDS)
            if self._record is None:
                run.finish(exit_code=1)
                return
            self._send(run, subject.folder / "metrics.jsonl")
            parts = {**self._record["metrics"], "seconds": self._record["seconds"]}
            for part, values in parts.items():
                run.summary.update({f"{part}/{key}": value for key, value in values.items()})

    def _stable_id(self) -> str:
        if not self._id_file.exists():
            write_text(self._id_file, secrets.token_hex(6))
        wandb_id = self._id_file.read_text(encoding="utf-8")
        for partial in self._out.glob(f"wandb/offline-run-*-{wandb_id}"):
            shutil.rmtree(partial, ignore_errors=True)  # the new copy repeats all that it holds
        return wandb_id

    def _send(self, run: Any, path: Path) -> None:
        """Each stage gets an x-axis of its own, which goes on counting if the stage comes again."""
        with path.open("rb") as file:
            file.seek(self._bytes_read)
            lines = [line for line in file if line.endswith(b"\n")]
        for line in lines:
            point = json.loads(line)
            stage = point.pop("stage")
            if stage not in self._steps:
                run.define_metric(f"{stage}/*", step_metric=f"{stage}/step")
            point["step"] = self._steps[stage] = max(point["step"], self._steps.get(stage, 0) + 1)
            values = {f"{stage}/{name}": value for name, value in point.items()}
            run.log(values, self._lines_read, commit=True)  # a resumed run drops the steps it has
            self._bytes_read += len(line)
            self._lines_read += 1


@contextmanager
def _no_keyboard() -> Iterator[None]:
    """On a terminal, W&B would stop to ask for a missing key. This makes it raise instead."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = keyboard
