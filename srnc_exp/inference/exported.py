"""exported.safetensors: a feature step and a student, which score each row by itself."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError

from srnc_exp import runtime
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import UsageError, require
from srnc_exp.features.text import TfIdf
from srnc_exp.inference.drift import FEWEST_ROWS, drift_of
from srnc_exp.inference.new_rows import Placed, graph_like, inputs_of, labels_in_terms_of
from srnc_exp.inference.saved_model import SavedModel, restored
from srnc_exp.inference.strange_rows import strange_rows
from srnc_exp.inference.student import Student, distil
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.migrations.models import upgraded_export
from srnc_exp.numerics.neighbours import sample
from srnc_exp.review.groups import grouped
from srnc_exp.store.fitted import TaskStep
from srnc_exp.store.own_files import require_replaceable
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.store.storage import digest, read_tree, write_tree
from srnc_exp.task import Dataset, NodePredictions, Prediction

FORMAT = 2
FILE_NAME = "exported.safetensors"
_MOST_ROWS = 30_000  # that the student learns from
_POOR_AGREEMENT = 0.7
# All that reading new rows needs. The other settings may name files, or values of the rows.
_READING = (
    *("_target_", "id", "label", "text", "columns", "vectors", "describe", "missing"),
    *("merge_labels", "unlabelled", "decimal", "marks", "encoding", "header"),
)


@dataclass(frozen=True, eq=False)
class Exported(TrainedModel):
    rows = None

    settings: dict[str, Any]  # of the dataset and the features
    class_names: tuple[str, ...]
    open_set: bool
    inputs: dict[str, Any]  # see `graph_like`
    features: TaskStep
    student: Student
    clusters: np.ndarray | None  # of each known class, then of each group, then -1
    agreement: float  # with the full model, on training rows that were kept from the student
    # Of `strange_rows`, the shares `agreed` and `missed`; None if the full model takes no new row.
    on_strange_rows: dict[str, float] | None

    @classmethod
    def of(cls, saved: SavedModel) -> Exported:
        require(
            saved.rows.graph.adjacency is None,
            "This model needs edges, and an exported one scores each row alone. Keep using the "
            "run's own model, or train without edges and export that.",
        )
        features, nodes = _without_rows(saved), saved.answer(saved.place(None))
        rows, graph = sample(np.arange(len(nodes.ids)), _MOST_ROWS), saved.rows.graph
        text = None if graph.text is None else graph.text[rows]
        seen = features.transform(
            replace(graph, features=graph.features[rows], rows=rows, text=text)
        )
        usable = np.arange(len(rows)) if seen.blank is None else np.flatnonzero(~seen.blank)
        rows, num_known = rows[usable], saved.num_known
        probabilities = np.pad(nodes.probabilities[rows], [(0, 0), (0, 1 - saved.open_set)])
        decisions, clusters = nodes.predictions[rows], None
        groups = np.zeros((len(rows), 0), bool)
        if nodes.clusters is not None:
            own = nodes.clusters[rows]
            numbers = np.unique(own[decisions == num_known])
            groups = (decisions == num_known)[:, None] & (own[:, None] == numbers)
            usual = (np.bincount(own[decisions == c] + 1, minlength=1) for c in range(num_known))
            clusters = np.r_[[counts.argmax() - 1 for counts in usual], numbers, -1]
        flagged = decisions == num_known
        student, checked, classes = distil(seen.features[usable], probabilities, flagged, groups)

        settings = {key: saved.settings.get(key) for key in ("features", "integer_labels", "seed")}
        settings["dataset"] = _without_values(saved)
        settings["usual"] = np.bincount(classes, minlength=len(saved.class_names)).tolist()
        known = (saved.class_names, saved.open_set, inputs_of(graph))
        agreement = float((classes == decisions[checked]).mean())
        if agreement < _POOR_AGREEMENT:
            runtime.warn(
                "export_disagrees",
                f"The exported model gives the full one's answer for only {agreement:.0%} of the "
                "rows. Compare the two on labelled rows before you rely on it.",
            )
        small = cls(settings, *known, features, student, clusters, agreement, None)
        if not saved.model.inductive:
            return small
        with runtime.using(replace(runtime.current(), announce=None, warnings=[])):
            strange = strange_rows(graph)
            own, full = small.predict(strange).nodes, saved.predict(strange).nodes
        agreed = own.predictions == full.predictions
        missed = ~agreed & (full.predictions == num_known)
        return replace(small, on_strange_rows={"agreed": agreed.mean(), "missed": missed.mean()})

    def place(self, new: Dataset | None) -> Placed:
        if new is None:
            raise UsageError("An exported model holds no rows. Give it some to predict.")
        require(new.adjacency is None, "An exported model scores each row alone. Give no edges.")
        graph = graph_like(self.inputs, new)
        positions, split = np.arange(len(new)), np.full(len(new), "")
        labels, names = labels_in_terms_of(self.class_names, self.open_set, new)
        seen = self.features.transform(graph)
        return Placed(graph, seen, positions, new.node_ids(), split, labels, names)

    def score(self, placed: Placed) -> Prediction:
        features, num_known = placed.seen.features, self.num_known
        distances = self.student.distances(features)
        scores = self.student.scores(features, distances)
        least_odds = self.student.least_odds(features, distances)
        odds = np.maximum(scores[:, num_known], least_odds) if self.open_set else -np.inf
        scores[:, num_known] = odds
        probabilities, clusters = self.student.probabilities(scores, num_known), None
        if not self.open_set:
            probabilities = probabilities[:, :-1]
        if self.clusters is not None:
            chosen, by_group = probabilities.argmax(axis=1), scores[:, num_known + 1 :]
            if by_group.size:
                chosen += (chosen == num_known) * by_group.argmax(axis=1)
            is_remote = self.open_set & (least_odds > self.student.cut)
            clusters = np.where(is_remote, -1, self.clusters[chosen])
        return Prediction(probabilities, clusters, unknown_score=scores[:, num_known])

    def drift(self, placed: Placed, nodes: NodePredictions) -> dict[str, Any] | None:
        blank = placed.seen.blank
        usable = nodes.predictions if blank is None else nodes.predictions[~blank]
        if len(usable) < FEWEST_ROWS:
            return None
        return drift_of(usable, self.settings["usual"], nodes.class_names, self.open_set)

    def groups(self, placed: Placed, nodes: NodePredictions) -> list[dict[str, Any]]:
        """Sizes alone. Key words would take longer than scoring, and groups.csv has them."""
        if nodes.clusters is None:
            return []
        numbers, sizes = np.unique(nodes.clusters[grouped(nodes)], return_counts=True)
        return [
            {
                "cluster": int(numbers[group]),
                "size": int(sizes[group]),
                "keywords": [],
                "typical": [],
            }
            for group in np.argsort(-sizes, kind="stable")
        ]

    def write(self, folder: Path) -> None:
        parts = {"features": self.features.state(), "student": self.student.state()}
        require_replaceable(folder / FILE_NAME)
        write_tree(folder / FILE_NAME, {"format": FORMAT, **vars(self), **parts})

    @classmethod
    def read(cls, folder: Path) -> Exported:
        path = folder / FILE_NAME
        try:
            tree = upgraded_export(read_tree(path))
            found = tree.pop("format")
            require(found == FORMAT, f"{path} has format {found}, and this version reads {FORMAT}.")
            features = restored("features", tree["settings"]["features"], tree["features"])
            student = Student.restored(tree["student"])
            tree |= {"features": features, "student": student}
            return cls(**tree)
        except (OSError, SafetensorError, ValueError, LookupError, TypeError) as error:
            cure = "Delete it, and export the run again."
            raise UsageError(f"{path} is damaged ({error!r}). {cure}") from error


def _without_rows(saved: SavedModel) -> TaskStep:
    features, texts = copy(saved.features.for_export()), saved.rows.graph.text
    for name, part in vars(features).items():
        if isinstance(part, TfIdf) and texts is not None and hasattr(part, "words_"):
            setattr(features, name, part.without_words(texts))
    return features


def _without_values(saved: SavedModel) -> dict[str, Any]:
    """The dataset's settings, with hashes in place of the values of its categories."""
    table, salt = saved.settings["dataset"], digest(saved.rows.graph.features)[:16]
    kept = {key: table[key] for key in _READING if key in table}
    if is_vector_file(kept.get("vectors")):
        kept["vectors"] = "vectors.npy"
    known = table.get("categories") or {}
    hashed = {name: text_hashes(known[name], salt.encode()) for name in known}
    return kept | {"categories": hashed, "salt": salt}
