"""The presets that `tune experiment=NAME` leaves for an experiment's cells."""

import re
from collections.abc import Sequence
from pathlib import Path

from srnc_exp.config.composer import Composed, Composer
from srnc_exp.config.experiments import TableCell
from srnc_exp.config.overrides import as_override, key_of
from srnc_exp.config.search_path import option_files
from srnc_exp.store.storage import short_hash


def is_context(override: str) -> bool:
    """Whether it changes the task rather than the method."""
    return key_of(override).startswith(("dataset.", "shift."))


def preset_name(experiment: str, cell: TableCell, extra: Sequence[str]) -> str:
    """It changes with the cell's overrides, so that an edited row is not taken for a tuned one."""
    words = re.sub(r"[\W_]+", "_", f"{cell.method} {cell.dataset}", flags=re.ASCII)[:60].lower()
    key = short_hash([cell.method, cell.overrides, sorted(filter(is_context, extra))], 8)
    return f"{experiment}-{words.strip('_')}-{key}"


def with_tuned_preset(
    composer: Composer, experiment: str, cell: TableCell, extra: Sequence[str], composed: Composed
) -> Composed:
    """The cell under its tuned preset, if it has one and the command's `extra` names no other."""
    name = preset_name(experiment, cell, extra)
    folders = [*composer.folders, Path(str(composed.config.out)).expanduser()]
    if "preset" in map(key_of, extra) or name not in option_files(folders, "preset"):
        return composed
    return composer.compose([*cell.overrides, *extra, as_override("preset", name)])
