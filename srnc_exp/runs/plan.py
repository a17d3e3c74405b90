"""From a command's overrides to the runs that it asks for."""

import itertools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from srnc_exp.config.composer import Composed, Composer, is_surrounding, resolve
from srnc_exp.config.experiments import Experiment, TableCell
from srnc_exp.config.hardware import pick_threads
from srnc_exp.config.overrides import UnknownKey, key_of, last_value, parse, require_option
from srnc_exp.config.tuned import with_tuned_preset
from srnc_exp.errors import UsageError, require
from srnc_exp.runs.identity import code_of, data_fingerprint, settings_of, short_hash
from srnc_exp.runs.metric_names import require_known_metrics
from srnc_exp.runs.run import Run

_SELECTING = ("model", "backbone", "graph", "features")
_SWITCHES = ("save_model", "force", "accept_old_code", "run_skipped")


@dataclass(frozen=True)
class Table:
    """A sweep's settings, composed, before any data is looked at."""

    cells: list[tuple[TableCell, Composed]]
    experiment: Experiment | None = None
    replaced: Sequence[str] = ()  # the user's overrides that depart from the experiment


def table_of(composer: Composer, overrides: Sequence[str]) -> Table:
    axes = composer.axes(overrides)
    seeds = [parse(override).value() for override in axes.pop("seed", [])]
    if "experiment" not in axes:
        return Table(_product(composer, axes, seeds))
    names = axes.pop("experiment")
    require(len(names) == 1, "A command runs one experiment. Give each its own.")
    return _narrowed(composer, Experiment(parse(names[0]).value(), composer.folders), axes, seeds)


class Planner:
    """Makes a setting's runs. Each dataset is fetched and fingerprinted once."""

    def __init__(self, composer: Composer, announce: Callable[[str], None], sweep: bool) -> None:
        self._config_dirs = [str(folder) for folder in composer.folders[:-1]]
        self._announce = announce
        self._sweep = sweep
        self._data: dict[str, str] = {}

    def runs(self, composed: Composed, seeds: Sequence[Any]) -> list[Run]:
        config = composed.config
        # A key that follows the seed, such as dataset.split_seed=${seed}, is still one setting.
        config.seed = "seed"
        settings = settings_of(resolve(config))
        resolved = [self._resolved(composed, seed) for seed in seeds]
        source = short_hash([resolved[0][k] for k in ("dataset", "shift", "previous", "accepted")])
        if source not in self._data:
            self._data[source] = data_fingerprint(config, self._announce)
        data, code = self._data[source], code_of(settings)
        overrides = [override for override in composed.overrides if key_of(override) != "seed"]
        return [
            Run(
                config=own,
                overrides=[*overrides, f"seed={own['seed']}"],
                setting=short_hash([settings, data]),
                data=data,
                code=code,
                preset=composed.preset.summary() if composed.preset else None,
                config_dirs=self._config_dirs,
                started_in=os.path.relpath(Path.cwd(), Path(own["out"]).resolve()),
            )
            for own in resolved
        ]

    def _resolved(self, composed: Composed, seed: Any) -> dict[str, Any]:
        require(
            type(seed) is int and 0 <= seed < 2**32,
            f"seed must be a whole number from 0 to {2**32 - 1}, not {seed!r}.",
        )
        composed.config.seed = seed
        config = resolve(composed.config)
        if config["save_model"] is None:
            config["save_model"] = not self._sweep
        for key in _SWITCHES:
            require(isinstance(config[key], bool), f"{key} is true or false, not {config[key]!r}.")
        pick_threads(config["threads"])
        require(config["out"] not in (None, ""), "out must name a folder.")
        return config | {"out": str(Path(str(config["out"])).expanduser().absolute())}


def _product(
    composer: Composer, axes: dict[str, list[str]], seeds: list[Any]
) -> list[tuple[TableCell, Composed]]:
    """A plain sweep. What varies in the model names a row, and the rest a column."""
    cells = []
    for overrides in itertools.product(*axes.values()):
        composed = composer.compose(overrides)
        choices = composed.config.choices
        varying = [o for o in _varying(axes, overrides) if key_of(o) not in ("model", "dataset")]
        own = [o for o in varying if key_of(o).partition(".")[0] in ("model", "backbone", "preset")]
        cell = TableCell(
            method=" ".join([choices.model, *own]),
            dataset=choices.dataset,
            variant=" ".join(o for o in varying if o not in own),
            overrides=list(overrides),
            seeds=seeds or [composed.config.seed],
        )
        cells.append((cell, composed))
    return cells


def _narrowed(
    composer: Composer, experiment: Experiment, axes: dict[str, list[str]], seeds: list[Any]
) -> Table:
    wanted: dict[str, list[Any]] = {}
    for group in (*_SELECTING, "dataset"):
        for override in axes.pop(group, []):
            require_option(group, parse(override).value(), composer.options(group))
            wanted.setdefault(group, []).append(parse(override).value())
    selection = " ".join(f"{group}={','.join(names)}" for group, names in wanted.items())
    datasets = wanted.pop("dataset", experiment.datasets())
    labels = [str(parse(override).value()) for override in axes.pop("method", [])]

    cells: list[tuple[TableCell, Composed]] = []
    refusals: dict[str, UnknownKey] = {}
    applied: set[str] = set()
    for cell, extra in itertools.product(
        experiment.cells(datasets, labels), itertools.product(*axes.values())
    ):
        stated = {group: last_value(cell.overrides, group) for group in wanted}
        if any(stated[group] not in (None, *names) for group, names in wanted.items()):
            continue  # known without the cost of composing
        composed, taken = _compose_where_known(composer, cell.overrides, list(extra), refusals)
        if all(composed.config.choices.get(group) in names for group, names in wanted.items()):
            applied.update(taken)
            composed = with_tuned_preset(composer, experiment.name, cell, taken, composed)
            variant = " ".join([cell.variant, *_varying(axes, extra)]).strip()
            cells.append((replace(cell, variant=variant, seeds=seeds or cell.seeds), composed))
    if not cells:
        listed = experiment.cells(experiment.datasets())
        models = {last_value(cell.overrides, "model") or "srnc" for cell in listed}
        raise UsageError(
            f"No cell of experiment={experiment.name} has {selection}. With an experiment these "
            f"keys select cells; its models are {', '.join(sorted(models))}."
        )
    for override, refusal in refusals.items():
        if override not in applied:
            raise refusal
    # Lazy: only a name that is not built in needs the code.
    codes = (code_of(settings_of(resolve(composed.config))) for _, composed in cells)
    require_known_metrics(experiment, (module for code in codes for module in code["modules"]))
    replaced = [o for values in axes.values() for o in values if not is_surrounding(o)]
    replaced += [f"dataset={name}" for name in datasets if name not in experiment.datasets()]
    return Table(cells, experiment, replaced)


def _compose_where_known(
    composer: Composer, own: list[str], extra: list[str], refusals: dict[str, UnknownKey]
) -> tuple[Composed, list[str]]:
    """Rows differ in their keys: `model.epochs=5` is for those that are trained by epochs."""
    while True:
        try:
            return composer.compose([*own, *extra]), extra
        except UnknownKey as error:
            if error.override not in extra:
                raise
            extra.remove(error.override)
            refusals.setdefault(error.override, error)


def _varying(axes: dict[str, list[str]], overrides: Sequence[str]) -> list[str]:
    return [override for override in overrides if len(axes[key_of(override)]) > 1]
