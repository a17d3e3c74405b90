"""Takes this machine's absolute paths out of what is passed on."""

import re
from pathlib import Path
from typing import Any

from srnc_exp.report.layout import without_paths

_VALUE = re.compile(r"""([+-]*[\w.-]+=)?(['"]?)(/[^'"\n]*)\2""")


class Portable:
    """A path inside one of `places` becomes relative to that place's new name. Any other keeps
    only its last name, after a numbered folder if another path has taken that name.
    """

    def __init__(self, places: dict[Path, str]) -> None:
        self._places = dict(sorted(places.items(), key=lambda place: -len(place[0].parts)))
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
        return bool(path.name and (known or path.suffix))

    def text(self, text: str) -> str:
        for place, name in self._places.items():
            if place.name:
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
