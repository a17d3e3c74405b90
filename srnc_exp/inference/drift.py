"""Whether a batch of new rows differs from those that the model was trained with."""

from typing import Any

import numpy as np
import scipy  # it loads `special` and `csgraph` when they are first used
import scipy.sparse as sp

from srnc_exp.features.text import TfIdf
from srnc_exp.numerics.neighbours import nearest, sample
from srnc_exp.review.accepted import MODEL_LABELLED, REVIEWED
from srnc_exp.review.groups import most_typical_first, portrait
from srnc_exp.task import Graph, Matrix, NodePredictions

FEWEST_ROWS = 20
_MOST_ROWS = 5000  # of the batch and of the saved rows, for the tests that compare rows
# The chance that each test raises an alarm on a calm batch. They add up to 3.5%.
_CHANCES = {"flagged": 0.005, "classes": 0.005, "unfamiliar": 0.015, "groups": 0.01}
# In a large batch, chance explains nothing; a change must also be big enough to matter.
_LEAST_RATIO, _LEAST_GAP, _LEAST_SURPRISE = 1.25, 0.01, 1.05
_NEAREST = 3
_CIRCLES = np.array([5, 10, 20, 40])  # how many neighbours around a row are searched for a group


def usual_counts(nodes: NodePredictions) -> list[float]:
    """How often the run predicted each class for rows that it did not learn a label from.

    Held-out rows stand in for the training rows. The counts add up to the number of equally
    weighted rows that would give shares as steady as these.
    """
    trained = nodes.split == "train"
    held_out = ~np.isin(nodes.split, ["", "train", MODEL_LABELLED, REVIEWED])
    weights = (nodes.predictions >= 0) * (np.ptp(nodes.probabilities, axis=1) > 0) * 1.0  # no blank
    if held_out.any():
        weights *= np.where(held_out, 1 + trained.sum() / held_out.sum(), ~trained)
    counts = np.bincount(nodes.predictions.clip(0), weights, len(nodes.class_names))
    return (counts * weights.sum() / max((weights**2).sum(), 1)).tolist()


def drift_of(
    predictions: np.ndarray,
    usual: list[float],
    class_names: tuple[str, ...],
    open_set: bool,
    rows: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """The verdict on a batch, from its predictions and from what `compare_rows` found."""
    counts = np.bincount(predictions, minlength=len(usual))
    shares, before = counts / counts.sum(), np.divide(usual, sum(usual))
    more, fewer = _chances(counts, np.array(usual))
    high, low = np.maximum(shares, before), np.minimum(shares, before)
    matters = (high >= _LEAST_RATIO * low) & (high - low >= _LEAST_GAP)
    known = len(usual) - open_set
    moved = matters & (2 * known * np.minimum(more, fewer) < _CHANCES["classes"])
    if open_set:
        moved[-1] = matters[-1] and more[-1] < _CHANCES["flagged"]
    entries = [
        {"class": name, "share": float(share), "usual": float(old), "moved": bool(has_moved)}
        for name, share, old, has_moved in zip(class_names, shares, before, moved, strict=False)
    ]
    rows = rows or {"unfamiliar": None, "new_groups": []}
    unfamiliar = rows["unfamiliar"] and rows["unfamiliar"]["moved"]
    return {
        "drifted": bool(moved.any() or unfamiliar or rows["new_groups"]),
        "rows": len(predictions),
        "flagged": entries[-1] if open_set else None,
        "classes": entries[:known],
        **rows,
    }


def compare_rows(
    seen: Graph,
    saved: np.ndarray,
    batch: np.ndarray,
    ids: np.ndarray,
    columns: Matrix,
    column_names: tuple[str, ...] | None,
) -> dict[str, Any]:
    """Tests that ask no model, which may have no word for what is new. Rows are those of `seen`."""
    saved, batch = sample(saved, _MOST_ROWS), sample(batch, _MOST_ROWS)
    points = _points(seen, np.r_[saved, batch])
    old, new = points[: len(saved)], points[len(saved) :]
    widest = int(_CIRCLES[-1])
    to_old = nearest(new, old, min(widest, len(saved)))[1]
    among_old = nearest(old, old, min(_NEAREST + 1, len(saved)))[1][:, 1:]
    groups = [
        batch[most_typical_first(new, members)] for members in _crowds(new, to_old, len(saved))
    ]
    return {
        "unfamiliar": _unfamiliar(to_old[:, : among_old.shape[1]], among_old),
        "new_groups": [
            portrait(members, saved, ids, seen.text, columns, column_names)
            | {"ids": ids[members].tolist()}
            for members in sorted(groups, key=len, reverse=True)
        ],
    }


def _points(seen: Graph, rows: np.ndarray) -> Matrix:
    """The saved vocabulary lacks the very words that are new, so one is made from both sets."""
    if seen.text is None or not seen.text_is_input or not sp.issparse(seen.features):
        return seen.features[rows]
    words = TfIdf(ngrams=True)
    words.fit(seen.text[rows])
    return words.transform(seen.text[rows])


def _unfamiliar(to_old: np.ndarray, among_old: np.ndarray) -> dict[str, Any]:
    """Are the new rows farther from the saved ones than those are from each other?"""
    usual = np.sort(among_old.mean(axis=1))
    as_far = len(usual) - np.searchsorted(usual, to_old.mean(axis=1) - 1e-5)
    chances = (as_far + 1) / (len(usual) + 1)
    surprise = -np.log(chances).mean()  # Fisher's method; 1 on average if nothing has changed
    chance = scipy.special.fdtrc(2 * len(chances), 2 * len(usual), surprise)
    moved = chance < _CHANCES["unfamiliar"] and surprise >= _LEAST_SURPRISE
    return {"share": float((chances <= 0.05).mean()), "usual": 0.05, "moved": bool(moved)}


def _crowds(new: Matrix, to_old: np.ndarray, num_old: int) -> list[np.ndarray]:
    """Sets of new rows whose neighbours are each other far more often than chance allows."""
    count = new.shape[0]
    neighbours, to_new = (part[:, 1:] for part in nearest(new, new, min(_CIRCLES[-1] + 1, count)))
    # Where distances tie, as those of copies do, the saved row counts as the nearer.
    order = np.argsort(np.c_[to_old - 1e-5, to_new], axis=1)
    circles = _CIRCLES[order.shape[1] >= _CIRCLES]
    inside = (order >= to_old.shape[1]).cumsum(axis=1)[:, circles - 1]
    chances = scipy.special.bdtrc(inside - 1, circles, count / (count + num_old))
    chance, reach = chances.min(axis=1), inside[np.arange(count), chances.argmin(axis=1)]
    crowded = chance < _CHANCES["groups"]
    linked = crowded[:, None] & crowded[neighbours] & (np.arange(to_new.shape[1]) < reach[:, None])
    ends = (np.nonzero(linked)[0], neighbours[linked])
    links = sp.csr_array((linked[linked], ends), (count, count))
    parts = sp.csgraph.connected_components(links, directed=False)[1]
    proven = np.unique(parts[chance * chances.size < _CHANCES["groups"]])
    return [members for part in proven if len(members := np.flatnonzero(parts == part)) > 2]


def _chances(counts: np.ndarray, usual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per class, the chance that the batch has at least, and at most, this part of both counts."""
    part = counts.sum() / (counts.sum() + usual.sum())
    return (
        scipy.special.betainc(counts + 1e-9, usual + 1, part),
        scipy.special.betainc(usual + 1e-9, counts + 1, 1 - part),
    )
