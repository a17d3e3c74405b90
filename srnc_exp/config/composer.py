"""Composes one run's config: Hydra's groups, the default graph, a preset, then the overrides."""

import copy
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, ListConfig, OmegaConf, open_dict
from omegaconf.errors import OmegaConfBaseException

from srnc_exp.config.hydra_loader import BASE, HydraLoader
from srnc_exp.config.overrides import UnknownKey, apply, key_of, parse, require_option
from srnc_exp.config.presets import DEFAULT_BACKBONE, Preset, find_preset
from srnc_exp.config.search_path import PACKAGED, option_files, read_yaml, search_path
from srnc_exp.errors import UsageError, require

STEPS = ("dataset", "shift", "features", "graph", "model")
# These say where and how a run is done, and never change what it computes.
SURROUNDINGS = (
    *("out", "data_dir", "cache_dir", "device", "threads", "launcher", "logger"),
    *("save_model", "force", "accept_old_code", "run_skipped"),
)
MAX_SWEEP = 100_000
_NOT_GROUPS = ("preset", "metrics")  # folders of files that a plain value names
_PACKAGED_CONFIGS: dict[tuple[str, ...], DictConfig] = {}  # unlike a user's files, these stay


@dataclass(frozen=True)
class Composed:
    config: DictConfig
    overrides: list[str]  # they give these settings again, whatever presets there are by then
    preset: Preset | None


def is_surrounding(override: str) -> bool:
    return key_of(override).partition(".")[0] in SURROUNDINGS


def resolve(config: DictConfig) -> dict[str, Any]:
    """The config as plain values, with no interpolation left."""
    try:
        resolved: Any = OmegaConf.to_container(config, resolve=True, throw_on_missing=True)
    except OmegaConfBaseException as error:
        cause = str(error).splitlines()[0]
        raise UsageError(f"{error.full_key} has no value ({cause}). Give it one.") from None
    return resolved


class Composer:
    """Hydra takes a tenth of a second to compose, so each choice of groups is composed once."""

    def __init__(self, config_dirs: Sequence[str | Path] = ()) -> None:
        self.folders = search_path(config_dirs)
        self.config_dirs = [str(folder) for folder in self.folders[:-1]]  # for a run's record
        self._hydra = HydraLoader(self.folders)
        self._loaded = {} if config_dirs else _PACKAGED_CONFIGS
        self.is_group = cache(lambda key: key not in _NOT_GROUPS and bool(self.options(key)))

    def options(self, group: str) -> list[str]:
        return list(option_files(self.folders, group))

    def values(self, override: str) -> list[str]:
        """One override for each value that this one sweeps over."""
        parsed = parse(override)
        if not parsed.is_sweep_override():
            return [override]
        require(parsed.is_discrete_sweep(), f"{override} is not a list of values; see `tune`.")
        values = list(dict.fromkeys(itertools.islice(self._hydra.sweep(override), MAX_SWEEP + 1)))
        require(values, f"{override} has no values.")
        return [f"{parsed.get_key_element()}={value}" for value in values]

    def axes(self, overrides: Sequence[str]) -> dict[str, list[str]]:
        """The values of each key; a sweep is their product. A key's last mention counts."""
        axes = {key_of(override): self.values(override) for override in overrides}
        require(
            math.prod(map(len, axes.values())) <= MAX_SWEEP,
            f"A sweep may have at most {MAX_SWEEP:,} runs. Split it into several.",
        )
        for key, values in axes.items():
            require(
                len(values) == 1 or not is_surrounding(values[0]),
                f"{key} does not change a run's result, so it takes one value in a sweep.",
            )
        return axes

    def compose(self, overrides: Sequence[str]) -> Composed:
        for override in overrides:
            _require_usable(override)
        groups = {key_of(o): o for o in overrides if self.is_group(key_of(o))}
        values = [override for override in overrides if key_of(override) not in groups]
        config = copy.deepcopy(self._load(BASE, *sorted(groups.values())))
        try:
            preset = self._complete(config, values)
        except OmegaConfBaseException as error:
            raise UsageError(f"{error.full_key}: {str(error).splitlines()[0]}") from None
        preset_overrides = preset.overrides if preset else []
        if unset := [
            o for o in preset_overrides if self.is_group(k := key_of(o)) and k not in groups
        ]:
            return self.compose([*unset, *overrides])
        preset_values = [o for o in preset_overrides if key_of(o) not in groups]
        chosen = [f"{group}={option}" for group, option in config.choices.items()]
        extra = [o for group, o in groups.items() if group not in (*STEPS, "backbone")]
        repeat = [*chosen, *extra, "preset=none", *preset_values, *values]
        latest = {key_of(o): o for o in repeat if not is_surrounding(o)} | {"preset": "preset=none"}
        return Composed(config, list(latest.values()), preset)

    def _complete(self, config: DictConfig, values: list[str]) -> Preset | None:
        """Fill in what depends on other settings, and leave `values` applied over it all."""
        for override in values:
            if not key_of(override).startswith("graph."):
                apply(config, override)
        _spell_folders(config)
        if "graph" not in config.choices:
            self._choose_graph(config)
        for step in STEPS:
            require(
                isinstance(config[step], DictConfig) and "_target_" in config[step],
                f"{step}={config.choices[step]} needs a `_target_`: the class that it builds.",
            )
        self._check_backbone(config, values)
        self._add_second_dataset(config)
        self._add_metrics(config)
        name = "none" if config.preset is None else str(config.preset)
        out = Path(str(config.out)).expanduser()
        preset = find_preset(name, config.choices, self.folders, out)
        given = {key_of(override) for override in values}
        for override in preset.overrides if preset else []:
            if key_of(override) not in given and not self.is_group(key_of(override)):
                _apply_from_preset(config, override, preset)
        for override in values:
            if key_of(override).startswith("graph."):
                apply(config, override)
        config.preset = preset.name if preset else "none"
        return preset

    def _choose_graph(self, config: DictConfig) -> None:
        from srnc_exp.config.instantiate import instantiate

        name = OmegaConf.select(config, "model.hints.graph")
        if name is None:
            learned = OmegaConf.select(config, "model.hints.graph_without_edges", default="glam")
            name = "given" if instantiate(config, "dataset").has_graph else learned
        require_option("graph", name, self.options("graph"))
        with open_dict(config):
            config.graph = self._load(f"graph/{name}").graph
            config.choices = _in_order({**config.choices, "graph": name})

    def _add_second_dataset(self, config: DictConfig) -> None:
        """One that the shift names. It reads a plain packaged file itself, which keeps run ids."""
        key = OmegaConf.select(config, "shift.hints.second_dataset")
        name = str(key and config.shift[key])
        path = option_files(self.folders, "dataset").get(name)
        if path and (not path.is_relative_to(PACKAGED) or "defaults" in read_yaml(path)):
            with open_dict(config):
                config.shift.composed = self._load(f"dataset/{name}").dataset

    def _add_metrics(self, config: DictConfig) -> None:
        """Replace the names of the user's metrics by their settings."""
        names = config.metrics or []
        names = names if isinstance(names, ListConfig | list) else [names]
        for name in names:
            require(
                name in self.options("metrics"),
                f"There is no metrics/{name}.yaml in a folder given by --config-dir. Built-in "
                "metrics are always computed, so `metrics` lists only your own.",
            )
        config.metrics = {name: self._load(f"metrics/{name}").metrics for name in names}

    def _check_backbone(self, config: DictConfig, values: list[str]) -> None:
        if any("${backbone" in str(config[step]) for step in STEPS):
            return
        refusal = f"model={config.choices.model} has no backbone. Leave out"
        with open_dict(config):
            chosen = config.choices.pop("backbone", DEFAULT_BACKBONE)
        require(chosen == DEFAULT_BACKBONE, f"{refusal} backbone={chosen}, or use another model.")
        for override in values:
            if key_of(override).startswith("backbone."):
                raise UnknownKey(f"{refusal} {override}, or use another model.", override)

    def _load(self, name: str, *groups: str) -> DictConfig:
        if (name, *groups) in self._loaded:
            return self._loaded[name, *groups]
        for override in groups:
            group = key_of(override)
            require_option(group, parse(override).value(), self.options(group))
        config, choices = self._hydra.load(name, groups)
        with open_dict(config):
            config.choices = _in_order(choices)
        self._loaded[name, *groups] = config
        return config


def table_config(overrides: Sequence[str]) -> DictConfig:
    """The top-level keys and those of dataset=csv, read directly, since composing is slow."""
    top, table = read_yaml(PACKAGED / "config.yaml"), read_yaml(PACKAGED / "dataset/csv.yaml")
    config = OmegaConf.create(top | {"dataset": table, "choices": {"dataset": "csv"}})
    for override in overrides:
        _require_usable(override)
        apply(config, override)
    _spell_folders(config)
    return config


def _spell_folders(config: DictConfig) -> None:
    for key in ("out", "data_dir", "cache_dir"):
        if isinstance(config[key], int | float):  # a folder named like a number
            config[key] = str(config[key])


def _require_usable(override: str) -> None:
    parsed, key = parse(override), key_of(override)
    require(
        not parsed.is_sweep_override(),
        f"{override} has several values. Add -m to sweep over them, or write a list as [a,b] and "
        "text in quotes.",
    )
    require(key != "experiment", "An experiment is many runs, and has no one config.")
    require(key.partition(".")[0] != "choices", f"{key} only records which option was chosen.")
    require("." in key or not parsed.is_delete(), f"Every run needs {key}. Leave out {override}.")


def _in_order(choices: Any) -> dict[str, str]:
    return {group: choices[group] for group in (*STEPS, "backbone") if choices.get(group)}


def _apply_from_preset(config: DictConfig, override: str, preset: Any) -> None:
    try:
        apply(config, override)
    except UnknownKey:
        raise UsageError(
            f"The preset {preset.name} sets {key_of(override)}, which this run does not have. "
            "Use another preset, or preset=none."
        ) from None
