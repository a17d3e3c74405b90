"""lineage.safetensors: what a run hands on to one that names it as `previous`."""

from __future__ import annotations

import csv
import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.sparse as sp
from safetensors import SafetensorError

from srnc_exp.errors import UsageError, require
from srnc_exp.store import records
from srnc_exp.store.predictions import spreadsheet_text
from srnc_exp.store.storage import read_tree, write_tree
from srnc_exp.task import Dataset, Matrix

FILE_NAME = "lineage.safetensors"
_BLOCK_ROWS = 10_000
_RATE_FACTOR, _FEWEST_ROWS = 1.5, 10  # of the labels that an accepted group gets
_UNSURE = 0.2  # the share of a group that never gets one


@dataclass(frozen=True, eq=False)
class Legacy:
    """The arrays have one entry per row of the run."""

    keys: np.ndarray  # by which a row is known again in a longer table
    clusters: np.ndarray  # -1: none
    grouped: np.ndarray  # flagged, and in a cluster
    sureness: np.ndarray  # that a row belongs to its group; NaN if it may not be labelled
    model_labels: np.ndarray  # a class name, or ""
    unused: int  # no cluster of this run or its ancestors has this number, or a higher one
    label_rate: float  # training labels for each row that was given a known class
    by_content: bool = True  # False: the keys are hashes of the ids alone
    run: str = ""

    def surest_rows(self, group: int) -> np.ndarray:
        """A draw from the group's rows that may be labelled, without the least sure.

        Beside labels that are far denser or surer than the user's, ordinary rows would look new.
        """
        rows = np.flatnonzero(self.grouped & (self.clusters == group) & ~np.isnan(self.sureness))
        sure = rows[np.lexsort((self.keys[rows], self.sureness[rows]))[int(_UNSURE * len(rows)) :]]
        count = max(round(_RATE_FACTOR * self.label_rate * len(rows)), _FEWEST_ROWS)
        return sure[np.argsort(self.keys[sure], kind="stable")[:count]]

    def positions_of(self, dataset: Dataset) -> np.ndarray:
        """For each of the dataset's rows, that row's position in this run, or -1."""
        ids = map(spreadsheet_text, dataset.node_ids())
        keys = row_keys(dataset) if self.by_content else _hashes(list(ids))
        # Of rows that are alike, one with a model label stands for all.
        order = np.lexsort((self.model_labels == "", self.keys))
        found = order[np.searchsorted(self.keys[order], keys).clip(max=len(order) - 1)]
        return np.where(self.keys[found] == keys, found, -1)

    def write(self, folder: Path) -> None:
        write_tree(folder / FILE_NAME, vars(self))

    @classmethod
    def read(cls, folder: Path) -> Legacy:
        require(folder.is_dir(), f"There is no folder {folder}. Name a run's: outputs/runs/ID.")
        try:
            record = records.read_run(folder.resolve())
            require(record["status"] == "finished", f"The run in {folder} failed. Name another.")
            if (folder / FILE_NAME).exists():
                return cls(**read_tree(folder / FILE_NAME) | {"run": record["id"]})
            return cls._from_predictions(folder, record)
        except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
            raise UsageError(f"{folder} is not the whole folder of one run ({error}).") from None

    @classmethod
    def _from_predictions(cls, folder: Path, record: records.Record) -> Legacy:
        """For a run that left no such file, as those of the first release did not."""
        with (folder / "predictions.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        details = record["details"]
        unknown = details["class_names"][-1] if "groups" in details else None
        clusters = np.array([int(row.get("cluster") or -1) for row in rows])
        flagged = np.array([row["prediction"] == unknown for row in rows])
        free = [not (row["label"] or row["split"]) for row in rows]
        return cls(
            _hashes([row["node"] for row in rows]),
            clusters,
            (clusters >= 0) & flagged,
            np.where(free, [float(row["confidence"] or 0) for row in rows], np.nan),
            np.full(len(rows), "", object),
            int(clusters.max()) + 1,
            label_rate(np.array([row["split"] == "train" for row in rows]), flagged),
            by_content=False,
            run=record["id"],
        )


def label_rate(trained: np.ndarray, flagged: np.ndarray) -> float:
    return float(trained.sum() / max((~flagged).sum(), 1))


def row_keys(dataset: Dataset) -> np.ndarray:
    """A hash of each row's id and text or, if it has neither, of its numbers."""
    columns = [column for column in (dataset.ids, dataset.text) if column is not None]
    if columns:
        return _hashes(["\0".join(map(str, cells)) for cells in zip(*columns, strict=True)])
    blocks = range(0, len(dataset), _BLOCK_ROWS)
    return np.concatenate([_number_hashes(dataset.features[b : b + _BLOCK_ROWS]) for b in blocks])


def _hashes(texts: list[str]) -> np.ndarray:
    digests = (hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def _number_hashes(features: Matrix) -> np.ndarray:
    """Sums of integers are exact, so a row's hash does not depend on the rows around it."""
    cells = sp.csr_array(features, dtype=np.float32)
    bits = cells.data.view(np.uint32).astype(np.uint64)
    weights = _hashes(list(map(str, range(cells.shape[1]))))
    return sp.csr_array((bits, cells.indices, cells.indptr), cells.shape) @ weights
