"""The folders that hold config files: the user's first, then the packaged one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.errors import UsageError, require

_PACKAGE = Path(__file__).resolve().parents[1]
_IS_WHEEL = (_PACKAGE / "conf").is_dir()  # which carries what a checkout keeps beside the package
PACKAGED = (_PACKAGE if _IS_WHEEL else _PACKAGE.parent) / "conf"
SHIPPED = _PACKAGE / "scores" if _IS_WHEEL else _PACKAGE.parent / "docs/results/scores"


def search_path(config_dirs: Sequence[str | Path]) -> list[Path]:
    folders = [Path(folder).expanduser().resolve() for folder in config_dirs]
    folders = [folder for folder in folders if folder != PACKAGED]
    for folder in folders:
        require(folder.is_dir(), f"The config folder {folder} is not a folder.")
    return [*folders, PACKAGED]


def option_files(folders: Sequence[Path], group: str) -> dict[str, Path]:
    """A group's files by option name. The first folder that has a name wins."""
    paths = [path for folder in reversed(folders) for path in (folder / group).glob("*.yaml")]
    return dict(sorted({path.stem: path for path in paths}.items()))


def shipped_files(experiments: Sequence[str]) -> list[Path]:
    """The scores that come with the package, of these experiments."""
    return [p for p in sorted(SHIPPED.glob("*.csv")) if p.stem.partition("-")[0] in experiments]


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"Cannot read {path}: {' '.join(str(error).split())}") from None
    require(isinstance(content, dict), f"{path} must hold `key: value` lines.")
    return content
