"""Making a run's model ready to save, and opening a saved one."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from omegaconf import DictConfig
from threadpoolctl import threadpool_limits

from srnc_exp import runtime
from srnc_exp.config.hardware import pick_threads
from srnc_exp.config.instantiate import locations
from srnc_exp.errors import require
from srnc_exp.evaluation.result import Result
from srnc_exp.features.sentences import SentenceFeatures
from srnc_exp.inference import exported, saved_model
from srnc_exp.inference.drift import usual_counts
from srnc_exp.inference.exported import Exported
from srnc_exp.inference.saved_model import SavedModel
from srnc_exp.inference.trained_model import TrainedModel

FLAG_LIMITS = ("model.false_alarms", "model.false_discoveries")


def model_of(config: DictConfig, result: Result) -> SavedModel:
    """The run's model, with its cluster numbers and what is usual among its predictions."""
    saved = SavedModel.of(config, result)
    saved.settings["cluster_numbers"] = result.details.get("cluster_numbers")
    saved.settings["usual"] = usual_counts(result.nodes)
    with runtime.using(locations(config)):  # the run's own search is in the cache
        saved.graph.remember(result.trained.target)
    return saved


def load_model(folder: Path, config: DictConfig, limits: Mapping[str, Any]) -> TrainedModel:
    """The folder's full or exported model. `limits` gives new values to `FLAG_LIMITS`."""
    if not (folder / exported.FILE_NAME).is_file():
        return _with_limits(load_saved(folder, config), limits)
    require(not limits, "An exported model's limits on flags cannot change.")
    return Exported.read(folder)


def load_saved(folder: Path, config: DictConfig) -> SavedModel:
    """The folder's model on the config's device."""
    with runtime.using(locations(config)):
        saved = saved_model.load(folder)
    with serving(saved, config) as active:
        if active.device != "cpu":
            saved = saved_model.load(folder)
    return saved


def _with_limits(saved: SavedModel, limits: Mapping[str, Any]) -> SavedModel:
    for key, value in limits.items():
        name = key.removeprefix("model.")
        require(
            name in saved.model.adjustable,
            f"This model's {key} cannot change after training. Train again with it.",
        )
        setattr(saved.model, name, value)
        saved.model.__post_init__()
        saved.settings.pop("usual", None)  # it was counted under the old limit
    return saved


@contextmanager
def serving(
    saved: TrainedModel,
    config: DictConfig,
    listeners: Sequence[runtime.Listener] = (),
    announce: Callable[[str], None] | None = None,
) -> Iterator[runtime.Runtime]:
    """The config's surroundings, and the seed of the model's run.

    Importing torch takes longer than predicting, so a model that needs none stays on the CPU.
    """
    seed, threads = saved.settings["seed"], pick_threads(config.threads)
    has_torch = "torch" in sys.modules or isinstance(saved.features, SentenceFeatures)
    if has_torch or config.device not in ("auto", "cpu"):
        from srnc_exp.pipeline import surroundings

        with surroundings(config, listeners, announce) as active:
            active = replace(active, seed=seed)
            with runtime.using(active):
                yield active
    else:
        own = {"listeners": listeners, "announce": announce, "seed": seed, "threads": threads}
        with runtime.using(replace(locations(config), **own)) as active, threadpool_limits(threads):
            yield active
