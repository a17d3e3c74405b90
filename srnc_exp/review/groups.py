"""Candidate new classes: the nodes called `unknown`, by cluster, with what marks each group."""

from typing import Any

import numpy as np

from srnc_exp.numerics.neighbours import directions, sample
from srnc_exp.review.keywords import telling_columns, telling_words
from srnc_exp.task import Graph, Matrix, NodePredictions

_TYPICAL = 5
_SAMPLE_ROWS = 1000  # of a group and of the rest, so that the cost does not grow with the data
_TEXT_SHOWN = 200  # characters


def grouped(nodes: NodePredictions) -> np.ndarray:
    """Which nodes of an open-set result are called unknown and lie in a cluster."""
    flagged = nodes.predictions == len(nodes.class_names) - 1
    return np.zeros_like(flagged) if nodes.clusters is None else flagged & (nodes.clusters >= 0)


def group_members(nodes: NodePredictions, features: Matrix) -> dict[int, np.ndarray]:
    """By group, largest first, its rows from the most typical to the least."""
    rows = np.flatnonzero(grouped(nodes))
    clusters = rows if nodes.clusters is None else nodes.clusters[rows]
    numbers, sizes = np.unique(clusters, return_counts=True)
    return {
        int(number): most_typical_first(features, rows[clusters == number])
        for number in numbers[np.argsort(-sizes, kind="stable")]
    }


def candidate_groups(
    nodes: NodePredictions, graph: Graph, columns: Matrix, column_names: tuple[str, ...] | None
) -> list[dict[str, Any]]:
    """The groups of an open-set result, largest first; none if the model has no clusters.

    `graph` is as the model saw it, `columns` are the unscaled features, and all are in the
    order of `nodes`.
    """
    if len(graph) != len(nodes.ids):
        return []
    rest = np.flatnonzero(~grouped(nodes))
    return [
        {"cluster": cluster}
        | portrait(members, rest, nodes.ids, graph.text, columns, column_names)
        | (nodes.cluster_details or {}).get(cluster, {})
        for cluster, members in group_members(nodes, graph.features).items()
    ]


def portrait(
    members: np.ndarray,
    rest: np.ndarray,
    ids: np.ndarray,
    text: np.ndarray | None,
    columns: Matrix,
    column_names: tuple[str, ...] | None,
) -> dict[str, Any]:
    """A group's size, what tells it from the rest, and the first of its `members`."""
    inside, outside = sample(np.sort(members), _SAMPLE_ROWS), sample(rest, _SAMPLE_ROWS)
    keywords = []
    if text is not None:
        keywords = telling_words(text[inside], text[outside])
    elif column_names and len(rest):
        keywords = telling_columns(columns[inside], columns[outside], column_names)
    shown: dict[object, dict[str, str]] = {}
    for row in members:
        own = "" if text is None else " ".join(text[row][:_TEXT_SHOWN].split())
        shown.setdefault(own or row, {"id": str(ids[row]), "text": own})  # one for all its copies
        if len(shown) == _TYPICAL:
            break
    return {"size": len(members), "keywords": keywords, "typical": list(shown.values())}


def most_typical_first(features: Matrix, rows: np.ndarray) -> np.ndarray:
    own = directions(features[rows])
    distances = (own * own).sum(axis=1) - 2 * (own @ own.mean(axis=0))
    return rows[np.argsort(distances, kind="stable")]
