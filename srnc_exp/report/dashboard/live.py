"""`report --watch`. A page opened from disk may not fetch files, but it may load scripts.

So an open page keeps loading a tiny script that says which report is the newest, and loads a
second one, with the data, when that changes. A third keeps changing while the watcher lives.
"""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep, time_ns
from typing import Any

from filelock import FileLock, Timeout

from srnc_exp.errors import UsageError
from srnc_exp.report.dashboard import under_way
from srnc_exp.report.dashboard.packing import file_states
from srnc_exp.store.own_files import is_ours, write_own_text
from srnc_exp.store.records import is_held

_WATCHED = ("runs/*/result.json", "sweeps/*.json", "work/*/*/metrics.jsonl", "tuning/*/*.log")
_PAUSE = 2.0  # seconds, at least
_REST = 4  # times as long as a build took, to leave the processor to the runs


def watch(out: Path, build: Callable[[], object]) -> None:
    """Build now, and again whenever the runs change, until interrupted."""
    folder = out / "report"
    try:
        lock = _lock(folder).acquire(timeout=1)
    except Timeout:
        raise UsageError(f"Another `srnc-exp report --watch` keeps {folder} current.") from None
    ended = threading.Event()
    heart = threading.Thread(target=_beat, args=[folder, ended], daemon=True)
    with lock:
        try:
            heart.start()
            built = None
            while True:
                started = monotonic()
                files = (file for pattern in _WATCHED for file in sorted(out.glob(pattern)))
                if (current := (file_states(files), under_way.states(out))) != built:
                    build()
                    built = current
                sleep(max(_PAUSE, _REST * (monotonic() - started)))
        finally:
            ended.set()
            heart.join()
            _announce(folder, None)


def publish(folder: Path, data: dict[str, Any]) -> bool:
    """Hand the data to open pages if the folder is watched, whoever built it. Says if it is."""
    watched = Path(_lock(folder).lock_file).exists() and is_held(_lock(folder))
    if watched:
        write_own_text(folder / "live-data.js", f"globalThis.liveData = {json.dumps(data)};")
        _announce(folder, data["written"])
    elif is_ours(folder / "live-data.js"):
        (folder / "live-data.js").unlink()
    return watched


def _beat(folder: Path, ended: threading.Event) -> None:
    """A watcher that is killed, or whose terminal is closed, cannot say that it has ended."""
    while not ended.is_set():
        with suppress(OSError, UsageError):
            write_own_text(folder / "live-beat.js", f"globalThis.liveBeat = {time_ns()};")
        ended.wait(_PAUSE)


def _announce(folder: Path, written: str | None) -> None:
    write_own_text(folder / "live.js", f"globalThis.liveWritten = {json.dumps(written)};")


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / ".watch.lock")
