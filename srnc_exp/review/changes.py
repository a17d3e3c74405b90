"""What changed from a run to the one that names it as `previous`."""

from collections import Counter
from typing import Any

import numpy as np

from srnc_exp.review.groups import grouped
from srnc_exp.review.handover import Handover
from srnc_exp.task import NodePredictions

_MOST_MOVES = 50


def changes(
    parent: Handover, scores: dict[str, Any], before: np.ndarray, nodes: NodePredictions
) -> dict[str, Any]:
    """`before` is each row's class in the parent run, or "" if it had no such row."""
    now = nodes.names(nodes.predictions)
    shared = (before != "") & (now != "")
    moves = Counter(
        zip(before[shared & (before != now)], now[shared & (before != now)], strict=True)
    )
    old = Counter(parent.clusters[parent.grouped].tolist())
    new = Counter([] if nodes.clusters is None else nodes.clusters[grouped(nodes)].tolist())
    return {
        "shared_rows": int(shared.sum()),
        "moved_rows": moves.total(),
        "moves": [[*move, count] for move, count in moves.most_common(_MOST_MOVES)],
        "groups": [[number, old[number], new[number]] for number in sorted(old | new)],
        "scores_before": scores,
    }
