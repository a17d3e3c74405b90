"""predictions.csv, and the class probabilities beside it."""

import csv
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from srnc_exp.store.storage import replacing
from srnc_exp.task import NodePredictions

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def spreadsheet_text(text: str) -> str:
    """`text`, after an apostrophe if a spreadsheet would run it as a formula. -1 is no formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text) else text


def write_predictions(path: Path, nodes: NodePredictions) -> None:
    """One row per node. A cell is empty where the node has no such value."""
    names = [*map(spreadsheet_text, nodes.class_names), ""]
    columns = {
        "node": [spreadsheet_text(str(node)) for node in nodes.ids.tolist()],
        "split": nodes.split.tolist(),
        "label": [names[label] for label in nodes.labels.tolist()],
        "prediction": [names[label] for label in nodes.predictions.tolist()],
        "confidence": ["" if p != p else f"{p:.6f}" for p in nodes.confidence.tolist()],
    }
    if nodes.clusters is not None:
        columns["cluster"] = ["" if group < 0 else group for group in nodes.clusters.tolist()]
    if nodes.unknown_score is not None:  # with every digit, so that no two scores tie by rounding
        scores = nodes.unknown_score
        columns["unknown_score"] = np.where(np.isnan(scores), "", scores.astype(str)).tolist()
    write_columns(path, columns)


def write_columns(path: Path, columns: Mapping[str, Iterable[object]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def write_probabilities(path: Path, nodes: NodePredictions) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.save(file, nodes.probabilities.astype(np.float32, copy=False))
