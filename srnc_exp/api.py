"""The Python API: `run` a config, `fit` on data in memory, or `load` a saved run."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from omegaconf import DictConfig

from srnc_exp import pipeline, runtime
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import as_override
from srnc_exp.datasets.arrays import from_arrays
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.result import Result
from srnc_exp.inference.loading import loaded
from srnc_exp.inference.new_rows import apply
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.reading import read_new_rows
from srnc_exp.inference.saved_model import SavedModel
from srnc_exp.task import UNLABELLED

__all__ = ["Predictions", "Predictor", "UsageError", "fit", "load", "run"]


class Predictor:
    """A trained model. `result` is that of its training, or None if it was loaded."""

    def __init__(self, saved: SavedModel, config: DictConfig, result: Result | None = None) -> None:
        self._saved, self._config, self.result = saved, config, result

    def predict(self, data: Any = None, edges: Any = None) -> Predictions:
        """Predict the rows of an array, a PyG `Data` or a node file; by default, those trained on.

        `edges` is as in `fit` or, beside a node file, an edge file.
        """
        saved = self._saved
        with (
            pipeline.surroundings(self._config) as surroundings,
            runtime.using(replace(surroundings, seed=saved.settings["seed"])),
        ):
            if data is None:
                require(edges is None, "Edges need the rows that they link. Pass those too.")
                return apply(saved)
            if isinstance(data, str | Path):
                files = {"dataset.nodes": str(data), "dataset.edges": edges and str(edges)}
                new = read_new_rows(
                    saved, ["dataset=csv", *map(as_override, files, files.values())]
                )
            else:
                new = from_arrays(data, edges=edges)
                new = replace(new, labels=np.full(len(new), UNLABELLED), class_names=())
            return apply(saved, new)

    def save(self, folder: str | Path) -> None:
        """Write model.safetensors in `folder`, for `load` and `srnc-exp predict`."""
        self._saved.write(Path(folder).expanduser())


def run(overrides: Sequence[str] = (), *, config_dirs: Sequence[str | Path] = ()) -> Result:
    """The run that `srnc-exp OVERRIDES` does, without a run folder or a logger."""
    return pipeline.run(compose(_listed(overrides), config_dirs))


def fit(
    data: Any,
    labels: Any = None,
    edges: Any = None,
    *,
    overrides: Sequence[str] = (),
    config_dirs: Sequence[str | Path] = (),
) -> Predictor:
    """Train on a PyG `Data`, or on a dense or sparse array of rows × features.

    `labels` are integers, -1 for unlabelled. `edges` is a 2 × edges array of row numbers, taken
    both ways, or a sparse matrix of weights from row to column. Without them the graph is learned.
    """
    dataset = from_arrays(data, labels, edges)
    # The settings of dataset=csv serve here too: no class is hidden, and the split is drawn alike.
    stand_in = ["dataset=csv", *([] if dataset.adjacency is None else ["dataset.edges=given"])]
    config = compose([*_listed(overrides), *stand_in], config_dirs)
    if not len(dataset.split.train):
        dataset = replace(dataset, split=instantiate(config, "dataset").draw_split(dataset.labels))
    result = pipeline.run(config, dataset=dataset)
    saved = SavedModel.of(config, result)
    saved.settings["integer_labels"] = True
    return Predictor(saved, config, result)


def load(folder: str | Path, *, overrides: Sequence[str] = ()) -> Predictor:
    """The model in a run's folder. `overrides` may set device, threads and cache_dir."""
    config = compose(_listed(overrides))
    with loaded(Path(folder).expanduser(), config) as saved:
        return Predictor(saved, config)


def _listed(overrides: Sequence[str]) -> list[str]:
    require(not isinstance(overrides, str), f"Give the overrides as a list: [{overrides!r}].")
    return list(overrides)
