"""All use of Hydra's inner classes, which is why Hydra's version is capped.

`hydra.compose` needs a process-wide instance, lets a packaged file hide the user's, and spends
most of its time on Hydra's own settings, which nothing here reads.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import yaml
from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_repository import CachingConfigRepository
from hydra._internal.defaults_list import create_defaults_list
from hydra._internal.utils import create_config_search_path
from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf

from srnc_exp.config.overrides import parse
from srnc_exp.errors import UsageError


class HydraLoader:
    def __init__(self, folders: Sequence[Path]) -> None:
        path = create_config_search_path(None)
        for folder in reversed(folders):
            path.prepend("srnc-exp", f"file://{folder}")
        self._loader = ConfigLoaderImpl(path)

    def load(self, name: str, groups: Sequence[str]) -> tuple[DictConfig, dict[str, str | None]]:
        """The file `name` merged with its defaults list, and the option chosen in each group."""
        version.setbase("1.3")
        files = CachingConfigRepository(self._loader.repository)
        try:
            found = create_defaults_list(
                files, name, list(map(parse, groups)), prepend_hydra=False, skip_missing=False
            )
            config = self._loader._compose_config_from_defaults_list(found.defaults, files)
        except (HydraException, OSError, ValueError, yaml.YAMLError) as error:
            cause = " ".join(str(error).split("\n\n")[0].split())
            raise UsageError(f"Cannot compose {' '.join(groups) or name}: {cause}") from None
        OmegaConf.set_struct(config, True)
        return config, found.overrides.known_choices

    def sweep(self, override: str) -> Iterator[str]:
        """The values of `a,b`, `range(3)` or `glob(*)`, as text."""
        return replace(parse(override), config_loader=self._loader).sweep_string_iterator()
