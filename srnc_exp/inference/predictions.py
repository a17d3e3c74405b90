"""What a saved or exported model says of some rows, in the user's own labels."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.task import UNLABELLED, NodePredictions


@dataclass(frozen=True, eq=False)
class Predictions:
    """One entry per row, in the input's order."""

    ids: np.ndarray
    labels: np.ndarray  # the predicted class: one of `classes`
    confidence: np.ndarray
    probabilities: np.ndarray  # rows × classes
    classes: np.ndarray  # names or, after `fit` on integers, those, with -1 for unknown
    clusters: np.ndarray | None
    groups: list[dict[str, Any]]  # of the unknown rows: cluster, size, keywords, typical
    unknown_score: np.ndarray | None = None  # higher is more likely a new class
    drift: dict[str, Any] | None = None  # None: the rows are too few to tell
    warnings: list[dict[str, str]] = field(default_factory=list)
    nodes: NodePredictions = field(default=None, repr=False)  # type: ignore[assignment]

    @classmethod
    def of(
        cls,
        nodes: NodePredictions,
        model: Any,
        groups: list[dict[str, Any]],
        drift: dict[str, Any] | None = None,
    ) -> Predictions:
        classes = np.array(nodes.class_names, object)
        if model.settings.get("integer_labels"):
            known = classes[:-1] if model.open_set else classes
            classes = np.array([*map(int, known), *[UNLABELLED] * model.open_set])
        return cls(
            nodes.ids,
            classes[nodes.predictions],
            nodes.confidence,
            nodes.probabilities,
            classes,
            nodes.clusters,
            groups,
            nodes.unknown_score,
            drift,
            list(runtime.current().warnings),
            nodes,
        )
