"""Candidate new classes: the nodes called `unknown`, by cluster, with what marks each group."""

from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from srnc_exp.features.scaling import dense
from srnc_exp.result import NodePredictions
from srnc_exp.task import Graph, Matrix

_KEYWORDS, _TYPICAL = 8, 5
_SAMPLE_ROWS = 1000  # of a group and of the rest, so that the cost does not grow with the data
_TEXT_READ, _TEXT_SHOWN = 1000, 200  # characters
_LEAST_GAP = 0.5  # standard deviations between a group's mean and the rest's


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
            keywords = _telling_words(graph.text[members], graph.text[rest])
        elif column_names and len(rest):
            keywords = _telling_columns(columns[members], columns[rest], column_names)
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
        )
    return groups


def _sample(rows: np.ndarray) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(rows)[:_SAMPLE_ROWS])


def _most_typical_first(features: Matrix) -> np.ndarray:
    centre = features.mean(axis=0)
    distances = (features * features).sum(axis=1) - 2 * (features @ centre)
    return np.argsort(distances, kind="stable")


def _telling_words(inside: np.ndarray, outside: np.ndarray) -> list[str]:
    """Words that many of the group's texts have, and few of the others."""
    counter = CountVectorizer(binary=True, stop_words="english")
    try:
        counts = counter.fit_transform([text[:_TEXT_READ] for text in [*inside, *outside]])
    except ValueError:  # not a word in any of them
        return []
    share = counts[: len(inside)].sum(axis=0).A1 / len(inside)
    elsewhere = (counts[len(inside) :].sum(axis=0).A1 + 1) / (len(outside) + 2)
    scores = share * np.log(np.maximum(share / elsewhere, 1))
    words = counter.get_feature_names_out()
    return [words[position] for position in _best(scores, 0)]


def _telling_columns(inside: Matrix, outside: Matrix, names: tuple[str, ...]) -> list[str]:
    """Such as "high price". Sparse columns are words, which tell only by their presence."""
    is_sparse = not isinstance(inside, np.ndarray)
    inside, outside = dense(inside), dense(outside)
    spread = np.sqrt((inside.var(axis=0) + outside.var(axis=0)) / 2) + 1e-12
    gaps = (inside.mean(axis=0) - outside.mean(axis=0)) / spread
    if is_sparse:
        return [names[column] for column in _best(gaps, 0)]
    telling = _best(np.abs(gaps), _LEAST_GAP)
    return [f"{'high' if gaps[column] > 0 else 'low'} {names[column]}" for column in telling]


def _best(scores: np.ndarray, above: float) -> np.ndarray:
    best = np.argsort(-scores, kind="stable")[:_KEYWORDS]
    return best[scores[best] > above]
