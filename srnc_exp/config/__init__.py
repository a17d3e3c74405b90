"""From overrides, presets and experiment files to composed configs. Imports no torch."""

from collections.abc import Sequence
from pathlib import Path

from omegaconf import DictConfig

from srnc_exp.config.composer import Composer
from srnc_exp.config.primary import request


def compose(overrides: Sequence[str] = (), config_dirs: Sequence[str | Path] = ()) -> DictConfig:
    """The config of one run, as `srnc-exp OVERRIDES` would build it, ready for `pipeline.run`."""
    asked = request(overrides, config_dirs)
    return Composer(asked.config_dirs).compose(asked.overrides).config
