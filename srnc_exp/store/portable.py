"""Takes this machine's absolute paths out of what is passed on."""

import os
import re
from pathlib import Path
from typing import Any

_VALUE = re.compile(r"""([+-]*[\w.-]+=)?(['"]?)(/[^'"\n]*)\2""")
_START = re.compile(r"""(?:file://|(?<![^\s=:'"`(\[{<,]))/(?=[^\s/])""")
_LONGEST = 4096  # characters of a path


def without_paths(text: str) -> str:
    """Keep only the last name of each absolute path: reports get committed and passed on."""
    kept, done = [], 0
    for start in _START.finditer(text):
        if start.start() >= done and (length := _folders(text, start.end() - 1)) > 1:
            kept.append(text[done : start.start()])
            done = start.end() - 1 + length
    return "".join([*kept, text[done:]])


def _folders(text: str, start: int) -> int:
    """How long the folders of the path at `start` are.

    A space ends a path, unless the path stands in quotes, or the folder is there to show otherwise.
    """
    line = text[start : start + _LONGEST].partition("\n")[0]
    quote = text[start - 1 : start] if start else ""
    if quote in ("'", '"') and quote in line:
        return line.rindex("/", 0, line.index(quote)) + 1
    length = 1
    while end := line.find("/", length) + 1:
        if not (re.fullmatch(r"""[^\s'",]+""", line[length:end]) or os.path.isdir(line[:end])):  # noqa: PTH112
            break
        length = end
    return length


class Portable:
    """A path inside one of `places` becomes relative to that place's new name. Any other keeps
    only its last name, after a numbered folder if another path has taken that name.
    """

    def __init__(self, places: dict[Path, str]) -> None:
        named = (place for place in places.items() if place[0].name)  # all paths lie in the root
        self._places = dict(sorted(named, key=lambda place: -len(place[0].parts)))
        self._names: dict[Path, str] = {}

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self(item) for item in value]
        if not isinstance(value, str):
            return value
        whole = _VALUE.fullmatch(value)
        if whole and self._is_path(Path(whole[3])):
            paths = [whole[3]] if whole[2] or not whole[1] else re.split(",(?=/)", whole[3])
            return f"{whole[1] or ''}{whole[2]}{','.join(map(self.path, paths))}{whole[2]}"
        return value if whole else self.text(value)

    def _is_path(self, path: Path) -> bool:
        """A class may be named /r/science, and a file may be another machine's."""
        known = any(map(path.is_relative_to, self._places)) or Path(*path.parts[:2]).exists()
        return bool(path.name and (known or path.suffix or "runs" in path.parts))

    def text(self, text: str) -> str:
        for place, name in self._places.items():
            text = text.replace(f"{place}/", f"{name}/".removeprefix("./"))
        return without_paths(text)

    def path(self, text: str) -> str:
        path = Path(text)
        for place, name in self._places.items():
            if path.is_relative_to(place):
                return Path(name, path.relative_to(place)).as_posix()
        if path not in self._names:
            taken = sum(other.name == path.name for other in self._names)
            self._names[path] = f"{taken + 1}/{path.name}" if taken else path.name
        return self._names[path]
