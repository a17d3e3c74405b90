"""Which of a user's config files some runs and sweeps read. The folder may hold many others."""

import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from srnc_exp.config.hydra_loader import BASE, HydraLoader
from srnc_exp.config.overrides import key_of, last_value
from srnc_exp.config.search_path import option_files, search_path
from srnc_exp.store.records import Record


class UsedConfigs:
    """Collects `files`: for each, the config folder that holds it and its path in there."""

    def __init__(self, config_dirs: Sequence[Path]) -> None:
        self._folders = search_path(config_dirs)
        self._hydra = HydraLoader(self._folders)
        self._composed: set[tuple[str, ...]] = set()
        self.files: dict[tuple[Path, Path], None] = {}

    def add_run(self, run: Record, config: dict[str, Any]) -> None:
        self._add_setting(run)
        self._add_command(run.get("command") or [])
        shift = config.get("shift") or {}
        if key := (shift.get("hints") or {}).get("second_dataset"):
            self._add_composed(f"dataset/{shift.get(key)}")

    def add_sweep(self, plan: Record) -> None:
        for cell in plan["cells"]:
            self._add_setting(cell)
        self._add_command(plan["command"])
        if plan["experiment"]:
            for name in [plan["name"], *plan["experiment"].get("extends", [])]:
                self._add(f"experiment/{name}")
            for name in re.findall(r'"preset=([^"]+)"', json.dumps(plan["experiment"])):
                self._add(f"preset/{name}")

    def _add_setting(self, setting: Record) -> None:
        overrides = setting.get("overrides") or []
        self._add_composed(BASE, *self._groups(overrides))
        self._add(f"preset/{(setting.get('preset') or {}).get('name')}")
        names = last_value(overrides, "metrics") or []
        for name in names if isinstance(names, list) else [names]:
            self._add_composed(f"metrics/{name}")

    def _add_command(self, command: list[str]) -> None:
        """What is no part of a run's settings: the primary config, the launcher and the logger."""
        if not command:
            return
        parser = ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("-cn", "--config-name", default="config")
        self._add_composed(parser.parse_known_args(command)[0].config_name.removesuffix(".yaml"))
        for word in command:
            group, _, option = word.lstrip("+").partition("=")
            if group in ("launcher", "logger", "experiment", "hydra/launcher"):
                self._add_composed(f"{group}/{option}")

    def _groups(self, overrides: list[str]) -> Iterator[str]:
        for override in overrides:
            key = key_of(override)
            if key not in ("preset", "metrics") and option_files(self._folders, key):
                yield override

    def _add_composed(self, name: str, *groups: str) -> None:
        """The config, and every file that its defaults lists bring in."""
        if (name, *groups) in self._composed:
            return
        self._composed.add((name, *groups))
        typed = [group.lstrip("+").replace("=", "/") for group in groups]  # if one is gone by now
        for used in [*[name] * (name != BASE), *typed, *self._hydra.files(name, groups)]:
            self._add(used)

    def _add(self, name: str) -> None:
        path = Path(f"{name}.yaml")
        if path.is_absolute() or ".." in path.parts:
            return
        folder = next((folder for folder in self._folders if (folder / path).is_file()), None)
        if folder in self._folders[:-1]:
            self.files[folder, path] = None
