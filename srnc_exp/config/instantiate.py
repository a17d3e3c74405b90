"""From a group's config to its object. Nothing below the pipeline sees a DictConfig."""

from pathlib import Path
from typing import Any

import hydra.utils
from hydra.errors import InstantiationException
from omegaconf import DictConfig, OmegaConf
from platformdirs import user_cache_path

from srnc_exp.errors import UsageError, require
from srnc_exp.runtime import Runtime


def instantiate(config: DictConfig, group: str) -> Any:
    """Build `config[group]`. Its `hints` are for other groups to read, not for its constructor."""
    settings = OmegaConf.to_container(config[group], resolve=True)
    require(isinstance(settings, dict), f"{group} must be one of its group's options.")
    try:
        return hydra.utils.instantiate(_without_hints(settings), _convert_="all")
    except InstantiationException as error:
        cause = error.__cause__ or error
        if isinstance(cause, UsageError):
            raise cause from None
        raise UsageError(f"Cannot build {group}: {str(cause).splitlines()[0]}") from error


def locations(config: DictConfig) -> Runtime:
    """A runtime that knows only where the data is: enough to fetch or fingerprint a dataset."""
    return Runtime(
        data_dir=Path(config.data_dir).expanduser() if config.data_dir else None,
        cache_dir=Path(config.cache_dir or user_cache_path("srnc-exp")).expanduser(),
    )


def _without_hints(settings: Any) -> Any:
    if not isinstance(settings, dict):
        return settings
    return {key: _without_hints(value) for key, value in settings.items() if key != "hints"}
