"""Candidate new classes: the nodes called `unknown`, by cluster, with what marks each group."""

from typing import Any

import numpy as np

from srnc_exp.evaluation.keywords import telling_columns, telling_words
from srnc_exp.task import Graph, Matrix, NodePredictions

_TYPICAL = 5
_SAMPLE_ROWS = 1000  # of a group and of the rest, so that the cost does not grow with the data
_TEXT_SHOWN = 200  # characters


def candidate_groups(
    nodes: NodePredictions, graph: Graph, columns: Matrix, column_names: tuple[str, ...] | None
) -> list[dict[str, Any]]:
    """The groups of an open-set result, largest first; none if the model has no clusters.

    `graph` is as the model saw it, `columns` are the unscaled features, and all are in the
    order of `nodes`.
    """
    if nodes.clusters is None or len(graph) != len(nodes.ids):
        return []
    flagged = (nodes.predictions == len(nodes.class_names) - 1) & (nodes.clusters >= 0)
    clusters, sizes = np.unique(nodes.clusters[flagged], return_counts=True)
    rest = _sample(np.flatnonzero(~flagged))
    groups = []
    for cluster, size in sorted(zip(clusters, sizes, strict=True), key=lambda pair: -pair[1]):
        members = _sample(np.flatnonzero(flagged & (nodes.clusters == cluster)))
        keywords = []
        if graph.text is not None:
            keywords = telling_words(graph.text[members], graph.text[rest])
        elif column_names and len(rest):
            keywords = telling_columns(columns[members], columns[rest], column_names)
        texts = {row: "" if graph.text is None else graph.text[row] for row in members}
        # Of rows with the same text, the most typical stands for all.
        shown: dict[object, int] = {}
        for row in members[_most_typical_first(graph.features[members])]:
            shown.setdefault(texts[row] or row, row)
        typical = [
            {"id": str(nodes.ids[row]), "text": " ".join(texts[row][:_TEXT_SHOWN].split())}
            for row in list(shown.values())[:_TYPICAL]
        ]
        groups.append(
            {"cluster": int(cluster), "size": int(size), "keywords": keywords, "typical": typical}
            | (nodes.cluster_details or {}).get(int(cluster), {})
        )
    return groups


def _sample(rows: np.ndarray) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(rows)[:_SAMPLE_ROWS])


def _most_typical_first(features: Matrix) -> np.ndarray:
    centre = features.mean(axis=0)
    distances = (features * features).sum(axis=1) - 2 * (features @ centre)
    return np.argsort(distances, kind="stable")
