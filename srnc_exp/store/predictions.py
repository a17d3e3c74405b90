"""predictions.csv, and the class probabilities beside it."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from srnc_exp.store.storage import replacing
from srnc_exp.task import NodePredictions

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_CELL = 10_000_000
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def spreadsheet_text(text: str) -> str:
    """`text`, after an apostrophe if a spreadsheet would run it as a formula. -1 is no formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text) else text


def as_typed(text: str) -> str:
    """Undoes `spreadsheet_text`."""
    return text[1:] if text[:1] == "'" and spreadsheet_text(text[1:]) == text else text


def read_columns(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a file that `write_columns` wrote, with texts as they were typed."""
    csv.field_size_limit(_LONGEST_CELL)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            yield {key: as_typed(text) for key, text in row.items()}


def write_predictions(
    path: Path, nodes: NodePredictions, more: Mapping[str, list[str]] | None = None
) -> None:
    write_columns(path, prediction_columns(nodes, slice(None)) | dict(more or {}))


def prediction_columns(nodes: NodePredictions, rows: np.ndarray | slice) -> dict[str, list[Any]]:
    """A cell is empty where the node has no such value."""
    names = [*map(spreadsheet_text, nodes.class_names), ""]
    columns: dict[str, list[Any]] = {
        "node": [spreadsheet_text(str(node)) for node in nodes.ids[rows].tolist()],
        "split": nodes.split[rows].tolist(),
        "label": [names[label] for label in nodes.labels[rows].tolist()],
        "prediction": [names[label] for label in nodes.predictions[rows].tolist()],
        "confidence": ["" if p != p else f"{p:.6f}" for p in nodes.confidence[rows].tolist()],
    }
    if nodes.clusters is not None:
        columns["cluster"] = ["" if group < 0 else group for group in nodes.clusters[rows].tolist()]
    if nodes.unknown_score is not None:  # with every digit, so that no two scores tie by rounding
        columns["unknown_score"] = ["" if s != s else s for s in nodes.unknown_score[rows].tolist()]
    return columns


def write_columns(path: Path, columns: Mapping[str, Iterable[object]]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def write_probabilities(path: Path, nodes: NodePredictions) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        # NumPy's own way of writing to a real file does not report a full disk as one.
        writer = SimpleNamespace(write=file.write)
        np.save(writer, nodes.probabilities.astype(np.float32, copy=False))
