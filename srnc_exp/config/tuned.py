"""The presets that `tune experiment=NAME` leaves for an experiment's cells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from srnc_exp.config.composer import Composed, Composer
from srnc_exp.config.experiments import Experiment, TableCell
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
    composer: Composer,
    experiment: Experiment,
    cell: TableCell,
    extra: Sequence[str],
    composed: Composed,
) -> Composed:
    """The cell under its tuned preset, if it has one and the command's `extra` names no other.

    A cell that was not tuned for this experiment keeps the preset of the one that it extends.
    """
    inherited = without_metrics(cell)
    names = [preset_name(experiment.name, cell, extra)]
    names += [preset_name(base, inherited, extra) for base in experiment.names[1:]]
    files = option_files([*composer.folders, Path(str(composed.config.out)).expanduser()], "preset")
    name = next((name for name in names if name in files), None)
    if name is None or "preset" in map(key_of, extra):
        return composed
    return composer.compose([*cell.overrides, *extra, as_override("preset", name)])


def without_metrics(cell: TableCell) -> TableCell:
    """The cell as a base that lacks the user's own metrics has it."""
    return replace(cell, overrides=[o for o in cell.overrides if key_of(o) != "metrics"])
