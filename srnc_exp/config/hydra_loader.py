"""Hydra, with our folders on its search path."""

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf, open_dict

from srnc_exp.config.overrides import parse
from srnc_exp.config.search_path import PACKAGED
from srnc_exp.errors import UsageError

BASE = "srnc_exp"  # the packaged config.yaml, under a name that a user's own does not hide
_folders: ContextVar[Sequence[Path]] = ContextVar("folders", default=())


class FoldersFirst(SearchPathPlugin):
    """Hydra would put a user's folder last, where a packaged file hides one of the same name."""

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        for folder in reversed(_folders.get()):
            search_path.prepend("srnc-exp", f"file://{folder}")


class HydraLoader:
    def __init__(self, folders: Sequence[Path]) -> None:
        with _searching(folders):
            hydra.initialize_config_dir(str(PACKAGED), "srnc-exp", version_base="1.3")
            self._loader = GlobalHydra.instance().config_loader()

    def compose(self, name: str, overrides: Sequence[str] = ()) -> DictConfig:
        """The config `name` as Hydra composes it, with its `hydra` node."""
        try:
            with warnings.catch_warnings():  # a missing folder gets an error of ours
                warnings.filterwarnings("ignore", "provider=hydra.searchpath")
                return self._loader.load_configuration(name, list(overrides), RunMode.RUN)
        except (HydraException, OSError, ValueError, yaml.YAMLError) as error:
            told = str(error) or str(error.__cause__)
            cause = " ".join(told.split("\n\n")[0].partition("To append to")[0].split())
            raise UsageError(f"Cannot compose {' '.join(overrides) or name}: {cause}") from None

    def load(self, name: str, groups: Sequence[str]) -> tuple[DictConfig, dict[str, str | None]]:
        """The config without its `hydra` node, and the option chosen in each group."""
        config = self.compose(name, groups)
        choices = dict(config.hydra.runtime.choices)
        with open_dict(config):
            del config["hydra"]
        return config, choices

    def files(self, name: str, overrides: Sequence[str] = ()) -> list[str]:
        """The configs that composing `name` reads, such as model/gcn; none if it cannot be done."""
        try:
            found = self._loader.compute_defaults_list(name, list(overrides), RunMode.RUN)
        except (HydraException, OSError, ValueError, yaml.YAMLError):
            return []
        return [str(used.config_path) for used in found.defaults if used.config_path != BASE]

    def options(self, group: str) -> list[str]:
        return self._loader.get_group_options(group)

    def sweep(self, override: str) -> Iterator[str]:
        """The values of `a,b`, `range(3)` or `glob(*)`, as text."""
        return replace(parse(override), config_loader=self._loader).sweep_string_iterator()


def hydra_command(
    folders: Sequence[Path], words: Sequence[str], task: Callable[[Any], None] = print
) -> None:
    """Give Hydra's own command line these words. It prints, or launches `task`, and raises."""
    from unittest.mock import patch  # slow to import

    with (
        _searching(folders),
        patch.object(sys, "argv", [sys.argv[0], *words]),
        patch.dict("os.environ", HYDRA_FULL_ERROR="1", HYDRA_MAIN_MODULE="srnc-exp"),
        # From Python 3.14, argparse refuses one of Hydra 1.3's help texts, which is no string.
        patch("argparse.ArgumentParser._check_help", create=True),
    ):
        hydra.main(str(PACKAGED), BASE, version_base="1.3")(task)()


@contextmanager
def _searching(folders: Sequence[Path]) -> Iterator[None]:
    """A program that calls us may be a Hydra application itself, so its instance is put back."""
    Plugins.instance().register(FoldersFirst)
    ConfigStore.instance().store(BASE, OmegaConf.load(PACKAGED / "config.yaml"), provider=BASE)
    theirs, token = GlobalHydra.instance().hydra, _folders.set(folders[:-1])
    GlobalHydra.instance().clear()
    try:
        yield
    finally:
        GlobalHydra.instance().hydra = theirs
        _folders.reset(token)
