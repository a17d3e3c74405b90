"""How well a run's unknown score tells new rows from known ones, from its predictions.csv."""

import csv
from collections import defaultdict
from operator import itemgetter
from typing import Any

import numpy as np

from srnc_exp.report.tables.run import Run
from srnc_exp.store.predictions import spreadsheet_text

_BINS = 30


def read_detection(run: Run, points: int) -> list[dict[str, Any]]:
    """An entry per test set; none if the run kept no unknown scores."""
    path = run.folder / "predictions.csv"
    if not path.exists():
        return []
    scores: dict[tuple[str, str], list[str]] = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        header = next(rows, [])
        if "unknown_score" not in header:
            return []
        unknown = spreadsheet_text(run.details["class_names"][-1])
        columns = itemgetter(*map(header.index, ("split", "label", "unknown_score")))
        for split, label, score in map(columns, rows):
            if score and label:
                scores[split, "new" if label == unknown else "known"].append(score)
            elif score:
                scores["", "unlabelled"].append(score)
    found = []
    for split in run.test_sets:
        known, new = (_finite(scores[split, kind]) for kind in ("known", "new"))
        # Where no labelled row is new, the new ones can only be among the unlabelled.
        others = {"new": new} if len(new) else {"unlabelled": _finite(scores["", "unlabelled"])}
        kinds = {kind: own for kind, own in ({"known": known} | others).items() if len(own)}
        if kinds:
            curve = _counts(known, new, points) if len(known) and len(new) else {}
            found.append({"split": split} | _histograms(kinds) | curve)
    return found


def _finite(texts: list[str]) -> np.ndarray:
    scores = np.array(texts, dtype=float)
    return np.sort(scores[np.isfinite(scores)])


def _histograms(kinds: dict[str, np.ndarray]) -> dict[str, Any]:
    edges = np.histogram_bin_edges(np.concatenate(list(kinds.values())), _BINS)
    counts = {kind: np.histogram(own, edges)[0].tolist() for kind, own in kinds.items()}
    return {"range": [edges[0], edges[-1]], "histograms": counts}


def _counts(known: np.ndarray, new: np.ndarray, points: int) -> dict[str, list[int]]:
    """The known and new rows at or above falling thresholds, evenly spaced along the ROC curve."""
    thresholds = np.unique(np.concatenate([known, new]))[::-1]
    false, true = (len(own) - np.searchsorted(own, thresholds) for own in (known, new))
    travelled = false / len(known) + true / len(new)
    reached = np.searchsorted(travelled, np.linspace(0, 2, points))
    # A tie is one long stride. Keeping its start too stops the curve from cutting the corner.
    long = reached[np.diff(travelled, prepend=0)[reached] > 2 / points]
    kept = np.union1d(reached, np.maximum(long - 1, 0))
    return {"known": [0, *false[kept].tolist()], "new": [0, *true[kept].tolist()]}
