"""Rows whose text has no usable word: they are counted, and no model may be sure of them."""

from dataclasses import replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.task import Graph, Prediction


def abstain(prediction: Prediction, graph: Graph, num_known: int) -> Prediction:
    """Give blank rows even odds and no group, and call them unknown if the model has that word."""
    blank = graph.blank
    if blank is None or not blank.any():
        return prediction
    probabilities, decisions = prediction.probabilities.copy(), prediction.labels.copy()
    width = probabilities.shape[1]
    probabilities[blank] = 1 / width
    if width > num_known:
        decisions[blank] = num_known
    clusters = None if prediction.clusters is None else np.where(blank, -1, prediction.clusters)
    return replace(prediction, probabilities=probabilities, decisions=decisions, clusters=clusters)


def warn_of_wordless(graph: Graph, nodes: np.ndarray | slice = slice(None)) -> None:
    """Say how many of the `nodes` have no usable word, and what becomes of them."""
    if graph.wordless is None or graph.blank is None:
        return
    wordless, blank = graph.wordless[nodes], graph.blank[nodes]
    for rows, fate in (
        (blank, "They get no confident class and no group."),
        (wordless & ~blank, "They are judged by their other columns or their edges alone."),
    ):
        if rows.any():
            runtime.warn(
                "no_usable_word",
                f"In {rows.sum():,} of {len(rows):,} rows the text is empty, or has no word that "
                f"the model knows. {fate}",
            )
