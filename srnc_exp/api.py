"""The Python API: `run` or `sweep` configs, `fit` on data in memory, or `load` a saved run."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from omegaconf import DictConfig

from srnc_exp import runtime
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import key_of, values_of
from srnc_exp.datasets.arrays import from_arrays, with_edges
from srnc_exp.datasets.tables.frames import is_numeric_frame, is_table
from srnc_exp.datasets.tables.graph_files import is_networkx
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import UsageError, require, writing
from srnc_exp.evaluation.result import Result
from srnc_exp.inference import exported, saved_model
from srnc_exp.inference.exported import Exported
from srnc_exp.inference.loading import FLAG_LIMITS, load_model, model_of, serving
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.reading import read_new_rows, table_for
from srnc_exp.inference.saved_model import SavedModel
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.task import UNLABELLED, Dataset

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Predictions", "Predictor", "UsageError", "fit", "load", "run", "sweep"]


class Predictor:
    """A trained model. `result` is that of its training, or None if it was loaded or exported."""

    def __init__(
        self, saved: TrainedModel, config: DictConfig, result: Result | None = None
    ) -> None:
        self._saved, self._config, self.result = saved, config, result

    def predict(self, data: Any = None, edges: Any = None) -> Predictions:
        """Predict texts, a data frame, an array, a PyG `Data` or a file; or the rows trained on.

        `edges` is as in `fit` or, beside a node file, an edge file.
        """
        model = self._saved
        if isinstance(model, Exported):  # limiting threads would take longer than scoring a row
            with runtime.using(runtime.Runtime()):
                return model.predict(self._rows(data, edges))
        with serving(model, self._config):
            return model.predict(self._rows(data, edges))

    def save(self, folder: str | Path) -> None:
        """Write the model in `folder`, for `load` and `srnc-exp predict`."""
        path = Path(folder).expanduser()
        other = saved_model if isinstance(self._saved, Exported) else exported
        require(
            not (path / other.FILE_NAME).exists(),
            f"{path} holds {other.FILE_NAME}. A full model and an exported one need a folder each.",
        )
        require(
            not (path / "result.json").exists(),
            f"{path} is a run's folder, whose model must stay the run's own. Choose another.",
        )
        with writing(path):
            self._saved.write(path)

    def export(self, folder: str | Path | None = None) -> "Predictor":
        """A small model without the training rows, which is also written in `folder`, if given."""
        model = self._saved
        if isinstance(model, SavedModel):
            with serving(model, self._config) as active:
                model = Exported.of(model)
            for warning in active.warnings:
                runtime.warn(**warning)
        small = Predictor(model, self._config)
        if folder is not None:
            small.save(folder)
        return small

    @cached_property
    def _reader(self) -> Tables:
        return Tables.like(self._saved.settings["dataset"])

    def _rows(self, data: Any, edges: Any) -> Dataset | None:
        if data is None:
            require(edges is None, "Edges need the rows that they link. Pass those too.")
            return None
        if isinstance(data, str | Path):
            require(
                os.path.exists(Path(data).expanduser()),  # noqa: PTH110  (a text may be any length)
                f"There is no file {str(data)[:200]}. To score one text, put it in a list.",
            )
            table = table_for(self._saved, nodes=str(data), edges=edges and str(edges))
            return read_new_rows(self._saved, table)
        # A model of arrays knows no names, and takes a frame of numbers by position.
        by_position = is_numeric_frame(data) and not self._saved.settings["dataset"].get("columns")
        if is_networkx(data) or (is_table(data) and not by_position):
            return with_edges(self._reader.read_rows(data), edges)
        new = from_arrays(data, edges=edges)
        return replace(new, labels=np.full(len(new), UNLABELLED), class_names=())


def run(
    overrides: Sequence[str] = (),
    *,
    config_dirs: Sequence[str | Path] = (),
    model: Any = None,
    out: str | Path | None = None,
) -> Result:
    """The run that `srnc-exp OVERRIDES` does. Only with `out` does it write a run folder.

    `model` is an object in place of a YAML file. A copy of it is trained: `result.trained.model`.
    """
    from srnc_exp import pipeline  # it imports torch, which an exported model does without
    from srnc_exp.runs.session import asked_for, run_in_folder

    with asked_for(_listed(overrides), config_dirs, model, out) as (composer, words):
        if out is None:
            return pipeline.run(composer.compose(words).config)
        return run_in_folder(composer, words)


def sweep(
    overrides: Sequence[str] = (),
    *,
    config_dirs: Sequence[str | Path] = (),
    model: Any = None,
    out: str | Path | None = None,
) -> "pd.DataFrame":
    """Do what `srnc-exp -m OVERRIDES` does, and return `results` for its runs.

    `model` is as in `run`. In an experiment it adds a row, which has the name of its class.
    """
    from srnc_exp.report.frame import frame_of
    from srnc_exp.runs.session import asked_for
    from srnc_exp.runs.sweep import sweep

    with asked_for(_listed(overrides), config_dirs, model, out, True) as (composer, words):
        folders = [word for folder in composer.config_dirs for word in ("--config-dir", folder)]
        swept = sweep(composer, words, [*folders, "-m", *words], in_process=model is not None)
    (swept.out / "runs").mkdir(exist_ok=True)  # a launcher may only have submitted them
    frame = frame_of(swept.out, swept.plan)
    if swept.status and frame.empty:
        error = UsageError if swept.status == 2 else RuntimeError
        raise error(
            f"Every run failed. Each one's traceback is in its result.json, in {swept.out}."
        )
    return frame


def fit(
    data: Any,
    labels: Any = None,
    edges: Any = None,
    *,
    overrides: Sequence[str] = (),
    config_dirs: Sequence[str | Path] = (),
) -> Predictor:
    """Train on texts, a data frame, an array of rows × features, a PyG `Data` or a NetworkX graph.

    `labels` are strings with None for unlabelled, or integers with -1. `edges` is a 2 × edges
    array of row numbers, taken both ways, or a sparse matrix of weights from row to column.
    """
    from srnc_exp import pipeline

    with runtime.using(runtime.Runtime()) as reading:
        arrays = None if is_networkx(data) or is_table(data) else from_arrays(data, labels, edges)
        has_edges = is_networkx(data) or (arrays.adjacency if arrays else edges) is not None
        # The settings of dataset=csv serve here too: no class is hidden, and the split is alike.
        words = [*_listed(overrides), "dataset=csv", *["dataset.edges=given"] * has_edges]
        config = compose(words, config_dirs)
        source = instantiate(config, "dataset")
        dataset = arrays or with_edges(source.read(data, labels), edges)
    if arrays and not len(dataset.split.train):
        dataset = source.with_split(dataset)
    result = pipeline.run(config, dataset=dataset)
    result.warnings[:0] = reading.warnings
    saved = model_of(config, result)
    saved.settings["integer_labels"] = bool(arrays) if labels is None else _are_integers(labels)
    return Predictor(saved, config, result)


def load(folder: str | Path, *, overrides: Sequence[str] = ()) -> Predictor:
    """The model in a run's folder, or an exported one.

    `overrides` may set device, threads, cache_dir, model.false_alarms and model.false_discoveries.
    """
    path = Path(folder).expanduser()
    limits = values_of(_listed(overrides), FLAG_LIMITS)
    config = compose([override for override in overrides if key_of(override) not in limits])
    return Predictor(load_model(path, config, limits), config)


def _are_integers(labels: Any) -> bool:
    return hasattr(labels, "detach") or np.asarray(labels).dtype.kind in "iu"


def _listed(overrides: Sequence[str]) -> list[str]:
    require(not isinstance(overrides, str), f"Give the overrides as a list: [{overrides!r}].")
    return list(overrides)
