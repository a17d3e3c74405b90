"""model.safetensors: a run's fitted steps, and the rows among which it places new ones."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from omegaconf import DictConfig, OmegaConf
from safetensors import SafetensorError

from srnc_exp.config.instantiate import instantiate
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.result import Result
from srnc_exp.inference.drift import FEWEST_ROWS, compare_rows, drift_of, usual_counts
from srnc_exp.inference.new_rows import Placed, Rows, joined, labels_in_terms_of
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.inference.trust import require_safe
from srnc_exp.migrations.models import upgraded_model
from srnc_exp.migrations.targets import with_todays_targets
from srnc_exp.models.base import Model
from srnc_exp.review.groups import candidate_groups
from srnc_exp.store import records
from srnc_exp.store.fitted import TaskStep
from srnc_exp.store.own_files import require_replaceable
from srnc_exp.store.row_keys import is_known_by_id
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Dataset, Graph, NodePredictions, Prediction

FORMAT = 2
FILE_NAME = "model.safetensors"
_STEPS: dict[str, type] = {"features": TaskStep, "graph": TaskStep, "model": Model}


@dataclass(frozen=True, eq=False)
class SavedModel(TrainedModel):
    settings: dict[str, Any]
    class_names: tuple[str, ...]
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

    def place(self, new: Dataset | None) -> Placed:
        if new is None:
            graph = self.rows.graph
            return self._saved_rows(graph, self._as_seen(graph), np.arange(len(graph)))
        require(
            self.model.inductive,
            f"{type(self.model).__name__} scores only the rows that it was trained with. Add the "
            "new rows to those and train again, or use a model such as model=recommended.",
        )
        graph, positions = joined(self.rows, new)
        split = np.append(self.rows.split, "")[np.minimum(positions, len(self.rows.ids))]
        labels, names = labels_in_terms_of(self.class_names, self.open_set, new)
        return Placed(graph, self._as_seen(graph), positions, new.node_ids(), split, labels, names)

    def score(self, placed: Placed) -> Prediction:
        with _seeded("predict"):
            return self.model.predict_nodes(placed.seen, placed.positions)

    def drift(self, placed: Placed, nodes: NodePredictions) -> dict[str, Any] | None:
        """Only rows that are new to the model are judged, and only those with something in them."""
        graph, seen, positions = placed.graph, placed.seen, placed.positions
        usable = np.ones(len(seen), bool) if seen.blank is None else ~seen.blank
        old = np.flatnonzero(usable[: len(self.rows.ids)])
        is_new = positions >= len(self.rows.ids)
        if not self.rows.by_id:  # without its repeats of common rows, a calm batch would look odd
            is_new |= positions != np.arange(len(positions))
        is_new &= usable[positions]
        if min(len(old), is_new.sum()) < FEWEST_ROWS:
            return None
        usual = self.settings.get("usual")
        usual = usual or usual_counts(self.answer(self._saved_rows(graph, seen, old)))
        ids = np.empty(len(seen), object)
        ids[positions] = nodes.ids
        rows = compare_rows(seen, old, positions[is_new], ids, graph.features, self.feature_names)
        return drift_of(nodes.predictions[is_new], usual, self.class_names, self.open_set, rows)

    def groups(self, placed: Placed, nodes: NodePredictions) -> list[dict[str, Any]]:
        seen, positions = placed.seen, placed.positions
        text = None if seen.text is None else seen.text[positions]
        own = Graph(seen.features[positions], None, positions, text)
        return candidate_groups(nodes, own, placed.graph.features[positions], self.feature_names)

    def edges(self) -> sp.csr_array:
        """Among the saved rows: those that the model learned, or else those that it saw."""
        return self.model.learned_graph(self._as_seen(self.rows.graph))

    def _saved_rows(self, graph: Graph, seen: Graph, positions: np.ndarray) -> Placed:
        columns = (self.rows.ids.astype(object), self.rows.split, self.rows.labels)
        ids, split, labels = (column[positions] for column in columns)
        return Placed(graph, seen, positions, ids, split, labels, self.class_names)

    def _as_seen(self, graph: Graph) -> Graph:
        with _seeded("features"):
            graph = self.features.transform(graph)
        with _seeded("graph"):
            return self.graph.transform(graph)

    def write(self, folder: Path) -> None:
        tree = vars(self) | {step: getattr(self, step).state() for step in _STEPS}
        tree["rows"] = vars(self.rows) | {"graph": vars(self.rows.graph)}
        require_replaceable(folder / FILE_NAME)
        write_tree(folder / FILE_NAME, {"format": FORMAT, **tree})


def _seeded(stream: str) -> AbstractContextManager[None]:
    if "torch" not in sys.modules:  # then no step draws from it
        return nullcontext()
    from srnc_exp.nn.ops.random import seeded

    return seeded(stream)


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
    require_safe(step, with_todays_targets(settings), _STEPS[step])
    fitted = instantiate(OmegaConf.create({step: settings}), step)
    fitted.restore(state)
    return fitted
