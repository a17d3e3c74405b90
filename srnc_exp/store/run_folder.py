"""A run folder is built aside and renamed into place, so a kill never leaves half of one."""

import csv
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from srnc_exp.runtime import Event, Listener
from srnc_exp.store import records
from srnc_exp.store.out_folder import require_usable
from srnc_exp.store.records import Record
from srnc_exp.store.storage import write_text

_SIZED = ("metrics.jsonl", "predictions.csv", "probabilities.npy", "model.safetensors")


class RunFolder:
    """`OUT/runs/<id>`. All but `record` need the lock that `claim` takes."""

    def __init__(self, path: Path, code: str) -> None:
        self.path = path
        self._work = records.work_folder(path)
        self._staged = self._work / "staged"
        self._progress = self._work / code  # what other code left must not be resumed
        self.curves_so_far = self._progress / "metrics.jsonl"
        self.checkpoints = self._progress / "checkpoints"

    def record(self) -> Record | None:
        try:
            return records.read_run(self.path)
        except (OSError, ValueError):
            return None

    @contextmanager
    def claim(self, wait: float = 0) -> Iterator[None]:
        """Own the run, or raise `filelock.Timeout`. A negative `wait` has no limit."""
        require_usable(self.path.parents[1])  # a node may mount it unlike the launcher's machine
        with records.run_lock(self.path).acquire(timeout=wait):
            if (self._staged / "result.json").exists():  # its owner died just before the rename
                self._move_into_place()
            yield

    @contextmanager
    def curves(self) -> Iterator[Listener]:
        """Begin an attempt, and log its steps. After a checkpoint, the earlier steps are kept."""
        if not self.checkpoints.exists():
            self.discard()
        earlier = self._whole_lines()
        self._progress.mkdir(parents=True, exist_ok=True)
        with self.curves_so_far.open("w", encoding="utf-8", buffering=1) as file:
            file.write(earlier)

            def log(event: Event) -> None:
                if event.values:  # the others only move a progress bar
                    point = {"stage": event.stage, "step": event.step, **event.values}
                    file.write(json.dumps(point, default=float) + "\n")

            yield log

    def stage(self) -> Path:
        """A folder with the curves so far, for the attempt's other files."""
        shutil.rmtree(self._staged, ignore_errors=True)
        write_text(self._staged / "metrics.jsonl", self._whole_lines())
        return self._staged

    def publish(self, record: Record) -> None:
        """Complete the staged folder with its result.json, and make it the run."""
        record = record | {"bytes": _sizes(self._staged)}
        write_text(self._staged / "result.json", json.dumps(record, indent=1, default=_plain))
        self._move_into_place()

    def discard(self) -> None:
        shutil.rmtree(self._work, ignore_errors=True)

    def _move_into_place(self) -> None:
        new, old = json.loads((self._staged / "result.json").read_bytes()), self.record()
        finished = new["status"] == "finished"
        if not finished and old and old["status"] == "finished" and old["code"] == new["code"]:
            self._set_aside(self._staged)  # a failed repeat takes nothing from a good result
        else:
            if self.path.exists():
                self._set_aside(self.path)
            self.path.parent.mkdir(exist_ok=True)
            self._staged.rename(self.path)
        if finished or not self.checkpoints.exists():
            self.discard()

    def _set_aside(self, attempt: Path) -> None:
        home = self.path.parents[1] / "superseded" / self.path.name
        home.mkdir(parents=True, exist_ok=True)
        numbers = [int(path.name) for path in home.iterdir() if path.name.isdecimal()]
        attempt.rename(home / str(max(numbers, default=0) + 1))

    def _whole_lines(self) -> str:
        text = self.curves_so_far.read_text(encoding="utf-8") if self.curves_so_far.exists() else ""
        return text[: text.rfind("\n") + 1]


def damaged_files(folder: Path, record: Record) -> list[str]:
    """The files of a finished run that are there, but no longer as the run wrote them."""
    sizes = _sizes(folder)
    if "bytes" in record:
        return [name for name, size in sizes.items() if record["bytes"].get(name, size) != size]
    # A record without sizes: the two tables must at least have the same number of rows.
    tables = ["predictions.csv", "probabilities.npy"]
    if not sizes.keys() >= set(tables):
        return []
    try:
        with (folder / tables[0]).open(encoding="utf-8", newline="") as file:
            rows = sum(1 for _ in csv.reader(file)) - 1
        return [] if rows == len(np.load(folder / tables[1], mmap_mode="r")) else tables[:1]
    except (OSError, ValueError, EOFError, csv.Error):
        return tables


def _sizes(folder: Path) -> dict[str, int]:
    return {name: (folder / name).stat().st_size for name in _SIZED if (folder / name).exists()}


def _plain(value: object) -> object:
    """NumPy's numbers and arrays as JSON values."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
