"""Compressed pieces of the page's data, kept between reports until their files change."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from srnc_exp.store.storage import write_text


def pack(value: Any) -> str:
    """`unpack` in data.js undoes it. A number that is not finite becomes null."""
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    except ValueError:
        return pack(json.loads(json.dumps(value), parse_constant=lambda _: None))
    return base64.b64encode(zlib.compress(text.encode())).decode()


class Cache:
    """JSON values that were read from files. Saving drops those that were not asked for."""

    def __init__(self, path: Path, version: Any) -> None:
        self._path, self._version = path, version
        self._before: dict[str, Any] = {}
        self._after: dict[str, Any] = {}
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads(path.read_bytes())
            self._before = dict(saved["packed"]) if saved["version"] == version else {}

    def get(self, name: str, files: Iterable[Path], read: Callable[[], Any]) -> Any:
        key = f"{name} {file_states(files)}"
        self._after[key] = self._before[key] if key in self._before else read()
        return self._after[key]

    def save(self) -> None:
        if not self._before or self._after.keys() != self._before.keys():
            write_text(self._path, json.dumps({"version": self._version, "packed": self._after}))


def file_states(files: Iterable[Path]) -> list[tuple[int, int]]:
    """Changes when one of the files is written, appears or goes."""
    states = []
    for file in files:
        with suppress(FileNotFoundError):
            state = file.stat()
            states.append((state.st_mtime_ns, state.st_size))
    return states
