"""lineage.safetensors: what a run hands on to one that names it as `previous`."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError

from srnc_exp.errors import UsageError, require
from srnc_exp.review.accepted import MODEL_LABELLED, REVIEWED
from srnc_exp.store import records
from srnc_exp.store.predictions import read_columns, spreadsheet_text
from srnc_exp.store.row_keys import text_hashes
from srnc_exp.store.storage import read_tree, write_tree

FORMAT = 2
FILE_NAME = "lineage.safetensors"
_RATE_FACTOR, _FEWEST_ROWS = 1.5, 10  # of the labels that an accepted group gets
_UNSURE = 0.2  # the share of a group that never gets one


@dataclass(frozen=True, eq=False)
class Handover:
    """The arrays have one entry per row of the run."""

    reading: dict[str, Any]  # how the run read its table: see `RowFinder`
    keys: np.ndarray  # see `row_keys`
    clusters: np.ndarray  # -1: none
    grouped: np.ndarray  # flagged, and in a cluster
    sureness: np.ndarray  # that a row belongs to its group; NaN if it may not be labelled
    model_labels: np.ndarray  # a class name, or ""
    unused: int  # no cluster of this run or its ancestors has this number, or a higher one
    label_rate: float  # training labels for each row that was given a known class
    unplaced: list[dict[str, Any]]  # accepted labels whose rows it lacked: reading, keys, names
    by_person: np.ndarray | None = None  # these two are as in `Accepted`
    overruled: np.ndarray | None = None
    # `node` (hashed), `label` and `prediction`, since a person may edit predictions.csv itself.
    answers: dict[str, np.ndarray] | None = None

    def write(self, folder: Path) -> None:
        write_tree(folder / FILE_NAME, {"format": FORMAT, **vars(self)})


def read_stored(folder: Path) -> dict[str, Any]:
    """What the run's folder holds of a `Handover`, in whichever format, and the id as `run`."""
    require(folder.is_dir(), f"There is no folder {folder}. Name a run's: outputs/runs/ID.")
    try:
        record = records.read_run(folder.resolve())
        require(record["status"] == "finished", f"The run in {folder} failed. Name another.")
        has_file = (folder / FILE_NAME).exists()
        stored = read_tree(folder / FILE_NAME) if has_file else _from_predictions(folder, record)
    except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
        raise UsageError(f"{folder} is not the whole folder of one run ({error}).") from None
    require(stored.get("format", FORMAT) <= FORMAT, f"{folder} is from a later version. Use that.")
    return stored | {"run": record["id"]}


def surest_rows(stored: dict[str, Any], group: int) -> np.ndarray:
    """A draw from the group's rows that may be labelled, without the least sure.

    Beside labels that are far denser or surer than the user's, ordinary rows would look new.
    """
    keys, sureness = stored["keys"], stored["sureness"]
    rows = np.flatnonzero(stored["grouped"] & (stored["clusters"] == group) & ~np.isnan(sureness))
    sure = rows[np.lexsort((keys[rows], sureness[rows]))[int(_UNSURE * len(rows)) :]]
    count = max(round(_RATE_FACTOR * stored["label_rate"] * len(rows)), _FEWEST_ROWS)
    return sure[np.argsort(keys[sure], kind="stable")[:count]]


def label_rate(trained: np.ndarray, flagged: np.ndarray) -> float:
    return float(trained.sum() / max((~flagged).sum(), 1))


def _from_predictions(folder: Path, record: records.Record) -> dict[str, Any]:
    """For a run without the file, such as one from a bundle. Its keys cover the ids alone."""
    rows, details = list(read_columns(folder / "predictions.csv")), record["details"]
    unknown = details["class_names"][-1] if "groups" in details else None
    clusters = np.array([int(row.get("cluster") or -1) for row in rows])
    flagged = np.array([row["prediction"] == unknown for row in rows])
    free = [not (row["label"] or row["split"]) for row in rows]
    accepted = [row["label"] * (row["split"] in (MODEL_LABELLED, REVIEWED)) for row in rows]
    return {
        "keys": text_hashes(spreadsheet_text(row["node"]) for row in rows),
        "clusters": clusters,
        "grouped": (clusters >= 0) & flagged,
        "sureness": np.where(free, [float(row["confidence"] or 0) for row in rows], np.nan),
        "model_labels": np.array(accepted, object),
        "unused": int(clusters.max()) + 1,
        "label_rate": label_rate(np.array([row["split"] == "train" for row in rows]), flagged),
        "by_content": False,
    }
