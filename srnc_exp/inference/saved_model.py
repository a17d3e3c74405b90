"""model.safetensors: a run's fitted steps, and the rows among which it places new ones."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from omegaconf import DictConfig, OmegaConf
from safetensors import SafetensorError

from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.result import Result
from srnc_exp.inference.trust import require_safe
from srnc_exp.migrations.models import upgraded_model
from srnc_exp.models.base import Model
from srnc_exp.store import records
from srnc_exp.store.fitted import TaskStep
from srnc_exp.store.own_files import require_replaceable
from srnc_exp.store.row_keys import is_known_by_id
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Graph

FORMAT = 2
FILE_NAME = "model.safetensors"
_STEPS: dict[str, type] = {"features": TaskStep, "graph": TaskStep, "model": Model}


@dataclass(frozen=True, eq=False)
class Rows:
    """The last graph of a run as it was loaded, and each node's id, label and split."""

    graph: Graph
    ids: np.ndarray
    labels: np.ndarray  # positions in the model's class names
    split: np.ndarray
    by_id: bool  # false: the ids only count the rows, and are no part of their identity


@dataclass(frozen=True, eq=False)
class SavedModel:
    settings: dict[str, Any]  # of the seed, the dataset and the three steps
    class_names: tuple[str, ...]  # those that it can predict, unknown included
    open_set: bool
    feature_names: tuple[str, ...] | None
    rows: Rows
    features: TaskStep
    graph: TaskStep
    model: Model

    @classmethod
    def of(cls, config: DictConfig, result: Result) -> SavedModel:
        trained, nodes = result.trained, result.nodes
        dataset, rows = trained.dataset, trained.target.rows
        settings: dict[str, Any] = {
            group: OmegaConf.to_container(config[group], resolve=True)
            for group in ("dataset", *_STEPS)
        }
        settings["dataset"] |= dataset.layout or {}
        columns = (nodes.ids[rows], nodes.labels[rows], nodes.split[rows])
        return cls(
            settings | {"seed": config.seed},
            nodes.class_names,
            "groups" in result.details,  # which open-set runs alone have
            dataset.feature_names,
            Rows(dataset.graph(rows), *columns, is_known_by_id(dataset)),
            trained.features,
            trained.graph,
            trained.model,
        )

    def write(self, folder: Path) -> None:
        tree = vars(self) | {step: getattr(self, step).state() for step in _STEPS}
        tree["rows"] = vars(self.rows) | {"graph": vars(self.rows.graph)}
        require_replaceable(folder / FILE_NAME)
        write_tree(folder / FILE_NAME, {"format": FORMAT, **tree})


def save(folder: Path, config: DictConfig, result: Result) -> None:
    SavedModel.of(config, result).write(folder)


def require_saved(folder: Path) -> None:
    require(folder.is_dir(), f"There is no folder {folder}. Name a run's, such as outputs/runs/ID.")
    if (folder / FILE_NAME).is_file():
        return
    with suppress(OSError, ValueError):
        record = records.read_run(folder.resolve())
        require(record["status"] == "finished", f"The run in {folder} failed. Start it again.")
        require(not (reason := records.why_unsavable(record)), str(reason))
    raise UsageError(
        f"{folder} holds no saved model. Name one run's folder, and if it was part of a sweep, "
        "repeat it with save_model=true."
    )


def load(folder: Path) -> SavedModel:
    """Rebuild the steps on the current runtime's device. No pickle is read."""
    require_saved(folder)
    path = folder / FILE_NAME
    try:
        tree = upgraded_model(read_tree(path))
        found = tree.pop("format")
        require(
            found == FORMAT,
            f"{path} has format {found}, and this version reads format {FORMAT}. Use the version "
            "that saved it, or train again.",
        )
        rows = Rows(**tree["rows"] | {"graph": Graph(**tree["rows"]["graph"])})
        steps = {step: restored(step, tree["settings"][step], tree[step]) for step in _STEPS}
        tree |= steps | {"rows": rows}
        return SavedModel(**tree)
    except (OSError, SafetensorError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(f"{path} is damaged ({error!r}). Repeat the run: force=true.") from error
    except RuntimeError as error:  # torch's word for weights of another shape
        raise UsageError(f"{path} does not fit the code of its model. Train again.") from error


def restored(step: str, settings: dict[str, Any], state: dict[str, Any]) -> Any:
    require_safe(step, settings, _STEPS[step])
    fitted = instantiate(OmegaConf.create({step: settings}), step)
    fitted.restore(state)
    return fitted
