"""Members for a target graph that has no label: taught on sharp views, applied to a smooth one."""

from functools import partial

import numpy as np

from srnc_exp.models.recommended.committee import Committee, Lesson
from srnc_exp.models.recommended.heads import Head, supervised_head
from srnc_exp.models.recommended.pooling import Pool
from srnc_exp.models.recommended.views import FAR, View, Views

# A smoother view has fewer independent nodes, so its head needs a larger penalty.
_PENALTIES = {View("own"): 0.5, View("two_hops"): 2.0, View("deep"): 5.0}
_TOLERANCE = 0.05  # of held-out accuracy


def for_another_graph(home: Committee, pool: Pool, views: Views) -> tuple[Committee, Pool]:
    """A committee that leans on the edges, unless the source's labels find it clearly worse.

    Words change from graph to graph more than the tendency of links to join like classes. Weights
    that were fitted to the source would favour what does not carry over, so they stay equal.
    """
    away = Committee(home.sample, home.points, len(pool.offsets), False, False, shift_steps=0)
    for view, penalty in _PENALTIES.items():
        points = home.points(view) @ views.rotation(view, FAR)
        away.recruit([FAR], partial(_taught, points, penalty))
    away_pool = away.vote()
    if _accuracy(away, away_pool) < _accuracy(home, pool) - _TOLERANCE:
        return home, pool
    return away, away_pool


def _taught(points: np.ndarray, penalty: float, lesson: Lesson) -> list[Head]:
    return [supervised_head(points[lesson.labelled], lesson.targets, penalty)]


def _accuracy(committee: Committee, pool: Pool) -> float:
    held_out, labels, *_ = committee.evidence()
    return float((pool.logits(held_out).argmax(axis=1) == labels).sum() / max(len(labels), 1))
