"""From a composed config to the runs that it asks for."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from srnc_exp.config.composer import Composed, Composer, resolve
from srnc_exp.config.hardware import pick_threads
from srnc_exp.config.instantiate import locations
from srnc_exp.config.overrides import key_of
from srnc_exp.errors import require
from srnc_exp.runs.identity import code_of, data_fingerprint, settings_of, short_hash
from srnc_exp.runs.run import Run
from srnc_exp.settings import require_switch

_SOURCES = ("dataset", "shift", "previous", "accepted", "labels")
_SWITCHES = ("save_model", "force", "accept_old_code", "run_skipped")


class Planner:
    """Makes a setting's runs. Each dataset is fetched and fingerprinted once."""

    def __init__(self, composer: Composer, announce: Callable[[str], None], sweep: bool) -> None:
        self._config_dirs = composer.config_dirs
        self._announce = announce
        self._sweep = sweep
        self._data: dict[str, str] = {}

    def runs(self, composed: Composed, seeds: Sequence[Any]) -> list[Run]:
        config = composed.config
        # A key that follows the seed, such as dataset.split_seed=${seed}, is still one setting.
        config.seed = "seed"
        settings = settings_of(resolve(config))
        resolved = [self._resolved(composed, seed) for seed in seeds]
        source = short_hash([resolved[0].get(key) for key in _SOURCES])
        if source not in self._data:
            self._data[source] = data_fingerprint(config, self._announce)
        data, code = self._data[source], code_of(settings, locations(config).cache_dir)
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
        require_switch(**{key: config[key] for key in _SWITCHES})
        pick_threads(config["threads"])
        require(config["out"] not in (None, ""), "out must name a folder.")
        return config | {"out": str(Path(str(config["out"])).expanduser().absolute())}
