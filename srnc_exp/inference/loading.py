"""Opening a saved model."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.inference import saved_model
from srnc_exp.inference.saved_model import SavedModel


@contextmanager
def loaded(
    folder: Path,
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
) -> Iterator[SavedModel]:
    """The folder's model, in the surroundings that `config` gives and with the seed of its run."""
    saved_model.require_saved(folder)
    from srnc_exp.pipeline import surroundings

    with surroundings(config, listeners, announce):
        saved = saved_model.load(folder)
        with runtime.using(replace(runtime.current(), seed=saved.settings["seed"])):
            yield saved
