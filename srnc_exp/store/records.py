"""Reading what runs and sweeps leave under `out`. Imports nothing heavy."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import yaml
from filelock import FileLock, Timeout

from srnc_exp.migrations.plans import upgraded_plan
from srnc_exp.migrations.runs import upgraded_run
from srnc_exp.migrations.targets import with_todays_targets

FORMAT = 1
Record: TypeAlias = dict[str, Any]  # the content of a result.json, or of a sweep's plan


@dataclass(frozen=True)
class Corrupt:
    path: Path
    reason: str


class Records(NamedTuple):
    records: list[Record]
    corrupt: list[Corrupt]


def run_folder(out: Path, run_id: str) -> Path:
    return out / "runs" / run_id


def read_run(folder: Path | str) -> Record:
    """The folder's result.json. Raises OSError or ValueError if it is absent or unusable."""
    folder = Path(folder)
    record = _read(folder / "result.json", id=str, status=str, seed=int, setting=str, choices=dict)
    if record["id"] != folder.name:
        raise ValueError(f"it holds the run {record['id']}")
    if record["status"] == "finished":
        _check_fields(record, metrics=dict, seconds=dict, code=dict)
        if not all(map(_are_numbers, [record["seconds"], *record["metrics"].values()])):
            raise ValueError("a metric is not a number")
    elif record["status"] == "failed":
        _check_fields(record, error=str)
    else:
        raise ValueError(f"unknown status {record['status']!r}")
    return upgraded_run(record)


def read_config(folder: Path) -> dict[str, Any]:
    """The run's config.yaml. Raises OSError or ValueError if it is absent or unusable."""
    try:
        config = yaml.load((folder / "config.yaml").read_bytes(), yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"config.yaml is not YAML: {error}") from error
    if not isinstance(config, dict):
        raise ValueError("config.yaml holds no settings")
    return with_todays_targets(config)


def read_runs(out: Path | str) -> Records:
    """Every finished or failed run, by id. A run under way has no folder here yet."""
    return _read_all(sorted(path for path in Path(out).glob("runs/*") if path.is_dir()), read_run)


def read_sweeps(out: Path | str) -> Records:
    """Every sweep's plan, the most recently launched last."""
    sweeps = _read_all(sorted(Path(out).glob("sweeps/*.json")), _read_sweep)
    sweeps.records.sort(key=lambda sweep: sweep["created"])
    return sweeps


def started_in(folder: Path, record: Record) -> Path | None:
    """The folder from which the run in `folder` was started, if it says. It moves with `out`."""
    way = record.get("started_in")
    return (folder.resolve().parents[1] / way).resolve() if isinstance(way, str) else None


def is_out_of_memory(record: Record) -> bool:
    """Whether the method refused for lack of memory: an answer, not a failure of the sweep."""
    return record["status"] == "failed" and record["error"].startswith("OOM")


def why_unsavable(record: Record) -> str | None:
    """Why the run's model can never be saved."""
    warned = (w["message"] for w in record.get("warnings") or [] if w["kind"] == "model_not_saved")
    return next(warned, None)


def work_folder(folder: Path) -> Path:
    """Where the run that will become `folder` keeps its curves and checkpoints meanwhile."""
    return folder.parents[1] / "work" / folder.name


def run_lock(folder: Path) -> FileLock:
    """Held by the process that does the run. The system frees it when that process dies."""
    return FileLock(folder.parents[1] / "locks" / f"{folder.name}.lock")


def is_running(folder: Path) -> bool:
    """Whether a live process is at work on the run folder, which need not exist yet."""
    return work_folder(folder).is_dir() and is_held(run_lock(folder))


def is_held(lock: FileLock) -> bool:
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True
    except OSError:  # a reader without write access cannot tell
        return False


def _read_sweep(path: Path) -> Record:
    sweep = _read(path, name=str, created=str, cells=list)
    for cell in sweep["cells"]:
        _check_fields(cell, id=str, method=str, dataset=str, variant=str, seed=int)
    return upgraded_plan(sweep)


def _read_all(paths: list[Path], read: Callable[[Path], Record]) -> Records:
    found = Records([], [])
    for path in paths:
        try:
            found.records.append(read(path))
        except OSError as error:
            found.corrupt.append(Corrupt(path, f"{Path(error.filename).name}: {error.strerror}"))
        except ValueError as error:
            found.corrupt.append(Corrupt(path, str(error)))
    return found


def _read(path: Path, **fields: type) -> Record:
    try:
        record = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path.name} is not JSON: {error}") from error
    _check_fields(record, format=int)
    if record["format"] != FORMAT:
        raise ValueError(f"it has format {record['format']}, and this version reads {FORMAT}")
    _check_fields(record, **fields)
    return record


def _check_fields(record: Any, **fields: type) -> None:
    for name, kind in fields.items():
        if not isinstance(record, dict) or not isinstance(record.get(name), kind):
            raise ValueError(f"its field {name!r} is missing or damaged")


def _are_numbers(values: Any) -> bool:
    return isinstance(values, dict) and all(
        value is None or isinstance(value, int | float) for value in values.values()
    )
