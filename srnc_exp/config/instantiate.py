"""From a group's config to its object. Nothing below the pipeline sees a DictConfig."""

import inspect
from contextlib import suppress
from typing import Any

import hydra.utils
from hydra.errors import InstantiationException
from omegaconf import DictConfig, OmegaConf

from srnc_exp.errors import UsageError, require
from srnc_exp.runtime import Runtime, located


def instantiate(config: DictConfig, group: str) -> Any:
    """Build `config[group]`. Its `hints` are for other groups to read, not for its constructor."""
    settings = OmegaConf.to_container(config[group], resolve=True)
    require(isinstance(settings, dict), f"{group} must be one of its group's options.")
    try:
        return hydra.utils.instantiate(_without_hints(_accepted(settings)), _convert_="all")
    except InstantiationException as error:
        cause = error.__cause__ or error
        if isinstance(cause, UsageError):
            raise cause from None
        raise UsageError(f"Cannot build {group}: {str(cause).splitlines()[0]}") from error


def locations(config: DictConfig) -> Runtime:
    """A runtime that knows only where the data is: enough to fetch or fingerprint a dataset."""
    return located(config.data_dir, config.cache_dir)


def _accepted(settings: Any) -> Any:
    """A user's class that takes a packaged option's defaults need not know the keys added since."""
    added, target = (settings.get("hints") or {}).get("added", {}), settings.get("_target_", "")
    if not added or target.startswith("srnc_exp."):
        return settings
    with suppress(ImportError, ValueError, TypeError):  # Hydra words these better
        known = inspect.signature(hydra.utils.get_object(target)).parameters
        return {k: v for k, v in settings.items() if k in known or (k, v) not in added.items()}
    return settings


def _without_hints(settings: Any) -> Any:
    if not isinstance(settings, dict):
        return settings
    return {key: _without_hints(value) for key, value in settings.items() if key != "hints"}
