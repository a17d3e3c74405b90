"""Downloading what a run needs besides its data, for machines that are offline."""

from collections.abc import Callable
from dataclasses import replace

from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config.instantiate import instantiate, locations


def fetch_pretrained(config: DictConfig, announce: Callable[[str], None]) -> None:
    with runtime.using(replace(locations(config), announce=announce)):
        instantiate(config, "features").fetch()
