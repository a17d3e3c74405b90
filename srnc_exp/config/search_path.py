"""The folders that hold config files: the user's first, then the packaged one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from srnc_exp.errors import UsageError, require

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries conf/ inside the package; a checkout keeps it beside it.
PACKAGED = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"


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


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"Cannot read {path}: {' '.join(str(error).split())}") from None
    require(isinstance(content, dict), f"{path} must hold `key: value` lines.")
    return content
