"""Rows whose text has no usable word: a run says how many there are."""

import numpy as np

from srnc_exp import runtime
from srnc_exp.task import Graph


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
