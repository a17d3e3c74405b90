"""exported.safetensors: a feature step and a student, which score each row by itself."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from safetensors import SafetensorError

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.evaluation.distances import sample
from srnc_exp.evaluation.groups import grouped
from srnc_exp.features.blank import abstain, warn_of_wordless
from srnc_exp.inference import drift
from srnc_exp.inference.new_rows import (
    graph_like,
    inputs_of,
    labels_in_terms_of,
    predict_saved_rows,
)
from srnc_exp.inference.predictions import Predictions
from srnc_exp.inference.saved_model import SavedModel, restored
from srnc_exp.inference.student import Student, distil
from srnc_exp.store.fitted import TaskStep
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Dataset, NodePredictions, Prediction

FORMAT = 1
FILE_NAME = "exported.safetensors"
_MOST_ROWS = 30_000  # that the student learns from
_POOR_AGREEMENT = 0.7


@dataclass(frozen=True, eq=False)
class Exported:
    rows: ClassVar[None] = None

    settings: dict[str, Any]  # of the dataset and the features
    class_names: tuple[str, ...]
    open_set: bool
    inputs: dict[str, Any]  # see `graph_like`
    features: TaskStep
    student: Student
    clusters: np.ndarray | None  # of each known class, then of each group, then -1
    agreement: float  # with the full model, on training rows that were kept from the student

    @classmethod
    def of(cls, saved: SavedModel) -> Exported:
        require(
            saved.rows.graph.adjacency is None,
            "This model needs edges, and an exported one scores each row alone. Keep using the "
            "run's own model, or train without edges and export that.",
        )
        for_export = getattr(saved.features, "for_export", None)
        if for_export is None:
            name = type(saved.features).__name__
            raise UsageError(f"{name} may hold training rows. Give it a method for_export().")
        features = for_export()
        seen, nodes = predict_saved_rows(saved)
        rows = np.arange(len(seen)) if seen.blank is None else np.flatnonzero(~seen.blank)
        rows, num_known = sample(rows, _MOST_ROWS), len(saved.class_names) - saved.open_set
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
        student, checked, classes = distil(seen.features[rows], probabilities, flagged, groups)

        agreement = float((classes == decisions[checked]).mean())
        if agreement < _POOR_AGREEMENT:
            runtime.warn(
                "export_disagrees",
                f"The exported model gives the full one's answer for only {agreement:.0%} of the "
                "rows. Compare the two on labelled rows before you rely on it.",
            )
        settings = {key: saved.settings.get(key) for key in ("features", "integer_labels", "seed")}
        settings["dataset"] = saved.settings["dataset"] | {"nodes": None}
        settings["usual"] = np.bincount(classes, minlength=len(saved.class_names)).tolist()
        known = (saved.class_names, saved.open_set, inputs_of(saved.rows.graph))
        return cls(settings, *known, features, student, clusters, agreement)

    def predict(self, new: Dataset | None) -> Predictions:
        if new is None:
            raise UsageError("An exported model holds no rows. Give it some to predict.")
        require(new.adjacency is None, "An exported model scores each row alone. Give no edges.")
        seen = self.features.transform(graph_like(self.inputs, new))
        scores, num_known = (
            self.student.scores(seen.features),
            len(self.class_names) - self.open_set,
        )
        probabilities, clusters = self.student.probabilities(scores, num_known), None
        if not self.open_set:
            probabilities = probabilities[:, :-1] / probabilities[:, :-1].sum(axis=1, keepdims=True)
        if self.clusters is not None:
            chosen, by_group = probabilities.argmax(axis=1), scores[:, num_known + 1 :]
            if by_group.size:
                chosen += (chosen == num_known) * by_group.argmax(axis=1)
            clusters = self.clusters[chosen]
        prediction = abstain(Prediction(probabilities, clusters), seen, num_known)
        warn_of_wordless(seen)

        labels, names = labels_in_terms_of(self.class_names, self.open_set, new)
        nodes = NodePredictions(
            new.node_ids(),
            np.full(len(new), ""),
            labels,
            prediction.labels,
            np.pad(prediction.probabilities, [(0, 0), (0, len(names) - len(self.class_names))]),
            names,
            prediction.clusters,
            scores[:, num_known] if self.open_set else None,
        )
        usable = prediction.labels if seen.blank is None else prediction.labels[~seen.blank]
        verdict = None
        if len(usable) >= drift.FEWEST_ROWS:
            verdict = drift.drift_of(usable, self.settings["usual"], names, self.open_set)
        return Predictions.of(nodes, self, _group_sizes(nodes) if self.open_set else [], verdict)

    def write(self, folder: Path) -> None:
        parts = {"features": self.features.state(), "student": self.student.state()}
        write_tree(folder / FILE_NAME, {"format": FORMAT, **vars(self), **parts})

    @classmethod
    def read(cls, folder: Path) -> Exported:
        path = folder / FILE_NAME
        try:
            tree = read_tree(path)
            found = tree.pop("format")
            require(found == FORMAT, f"{path} has format {found}, and this version reads {FORMAT}.")
            features = restored("features", tree["settings"]["features"], tree["features"])
            student = Student.restored(tree["student"])
            return cls(**tree | {"features": features, "student": student})
        except (OSError, SafetensorError, ValueError, LookupError, TypeError) as error:
            raise UsageError(f"{path} is damaged ({error!r}). Export the run again.") from error


def _group_sizes(nodes: NodePredictions) -> list[dict[str, Any]]:
    """Key words would take longer than the scoring; those of each number are in groups.csv."""
    if nodes.clusters is None:
        return []
    numbers, sizes = np.unique(nodes.clusters[grouped(nodes)], return_counts=True)
    return [
        {"cluster": int(numbers[group]), "size": int(sizes[group]), "keywords": [], "typical": []}
        for group in np.argsort(-sizes, kind="stable")
    ]
