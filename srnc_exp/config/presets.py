"""Presets: tuned settings, as a list of overrides, with the budget that found them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srnc_exp.config.overrides import require_option
from srnc_exp.config.search_path import option_files, read_yaml
from srnc_exp.errors import require

FORMAT = 1
DEFAULT_BACKBONE = "gcn"


@dataclass(frozen=True)
class Preset:
    name: str
    overrides: list[str]
    budget: dict[str, Any] | None

    def summary(self) -> dict[str, Any]:
        return {"name": self.name, "budget": self.budget}


def automatic_name(choices: Mapping[str, str]) -> str:
    """The name under which `preset=auto` looks for these choices' own preset."""
    parts = [choices[group] for group in ("model", "dataset", "shift", "graph", "features")]
    if choices.get("backbone", DEFAULT_BACKBONE) != DEFAULT_BACKBONE:
        parts.append(choices["backbone"])
    return "-".join(parts)


def find_preset(
    name: str, choices: Mapping[str, str], folders: Sequence[Path], out: Path
) -> Preset | None:
    """Resolve `preset=`. What `tune` left in `out` is used only when it is asked for by name."""
    if name == "none":
        return None
    if name == "auto":
        paths = [folder / "preset" / f"{automatic_name(choices)}.yaml" for folder in folders]
        return next((_read(path) for path in paths if path.is_file()), None)
    if name.endswith(".yaml"):
        return _read(Path(name).expanduser())
    files = option_files([*folders[:-1], out, folders[-1]], "preset")
    require_option("preset", name, ["auto", "none", *files])
    return _read(files[name])


def _read(path: Path) -> Preset:
    content = read_yaml(path)
    overrides = content.get("overrides")
    require(
        content.get("format", FORMAT) == FORMAT
        and isinstance(overrides, list)
        and all(isinstance(override, str) for override in overrides),
        f"{path} is not a preset of format {FORMAT}: it needs `overrides: [key=value, ...]`.",
    )
    return Preset(path.stem, content["overrides"], content.get("budget"))
