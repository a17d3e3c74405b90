"""Making a run's model ready to save, and opening a saved one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config.overrides import key_of, last_value
from srnc_exp.errors import require
from srnc_exp.evaluation.result import Result
from srnc_exp.inference import saved_model
from srnc_exp.inference.saved_model import SavedModel


def model_of(config: DictConfig, result: Result) -> SavedModel:
    """The run's model, with the numbers that the run gave to its clusters."""
    saved = SavedModel.of(config, result)
    saved.settings["cluster_numbers"] = result.details.get("cluster_numbers")
    return saved


@contextmanager
def loaded(
    folder: Path,
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
    limits: Sequence[str] = (),
) -> Iterator[SavedModel]:
    """The folder's model, in the surroundings that `config` gives and with the seed of its run."""
    saved_model.require_saved(folder)
    from srnc_exp.pipeline import surroundings

    with surroundings(config, listeners, announce):
        saved = saved_model.load(folder)
        _set_limits(saved, limits)
        with runtime.using(replace(runtime.current(), seed=saved.settings["seed"])):
            yield saved


def _set_limits(saved: SavedModel, limits: Sequence[str]) -> None:
    """Apply overrides such as model.false_alarms=0.1 to a model that reads them as it predicts."""
    for key in map(key_of, limits):
        name = key.removeprefix("model.")
        require(
            name in getattr(saved.model, "adjustable", ()),
            f"This model's {key} cannot change after training. Train again with it.",
        )
        setattr(saved.model, name, last_value(limits, key))
        saved.model.__post_init__()  # type: ignore[attr-defined]
