"""From a group's config to its object. Nothing below the pipeline sees a DictConfig."""

from contextlib import suppress
from inspect import signature
from pkgutil import resolve_name
from typing import Any

import hydra.utils
from hydra.errors import InstantiationException
from omegaconf import DictConfig, OmegaConf

from srnc_exp.errors import UsageError, require
from srnc_exp.migrations.targets import with_todays_targets
from srnc_exp.runtime import Runtime, located

_VARIATIONS = ("label_noise", "inductive")


def instantiate(config: DictConfig, group: str) -> Any:
    """Build `config[group]`. Its `hints` are for other groups to read, not for its constructor."""
    settings = OmegaConf.to_container(config[group], resolve=True)
    require(isinstance(settings, dict), f"{group} must be one of its group's options.")
    settings = _without_hints(with_todays_targets(settings))
    for key in variations(config) if group == "shift" else ():
        del settings[key]
    try:
        return hydra.utils.instantiate(settings, _convert_="all")
    except InstantiationException as error:
        cause = error.__cause__ or error
        if isinstance(cause, UsageError):
            raise cause from None
        raise UsageError(f"Cannot build {group}: {str(cause).splitlines()[0]}") from error


def variations(config: DictConfig) -> dict[str, Any]:
    """The keys that serve every shift, but for any that this shift's class takes itself."""
    keys = [key for key in _VARIATIONS if key in config.shift]
    with suppress(Exception):  # building the shift will say what is wrong
        own = signature(resolve_name(str(config.shift.get("_target_", "")))).parameters
        keys = [key for key in keys if key not in own]
    return {key: config.shift[key] for key in keys}


def locations(config: DictConfig) -> Runtime:
    """A runtime that knows only where the data is: enough to fetch or fingerprint a dataset."""
    return located(config.data_dir, config.cache_dir)


def _without_hints(settings: Any) -> Any:
    if not isinstance(settings, dict):
        return settings
    return {key: _without_hints(value) for key, value in settings.items() if key != "hints"}
