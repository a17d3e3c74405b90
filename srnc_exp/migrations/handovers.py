"""lineage.safetensors. Format 1 had no number, and its keys covered only a part of each row."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.migrations.models import upgraded_model
from srnc_exp.review.finding import RowFinder, reading_of
from srnc_exp.review.handover import Handover
from srnc_exp.store import records
from srnc_exp.store.row_keys import copies_differ, positions_among, row_keys, text_hashes
from srnc_exp.store.storage import read_tree, short_hash
from srnc_exp.task import Dataset, Graph


def upgraded_handover(
    stored: dict[str, Any], folder: Path, dataset: Dataset, source: DatasetSource | None
) -> Handover:
    """Today's keys come from the rows in the run's saved model, or else from today's table."""
    fields = {k: v for k, v in stored.items() if k not in ("format", "run", "by_content")}
    if "format" in stored:
        return Handover(**fields)
    keys = np.arange(len(stored["keys"]), dtype=np.uint64)  # these match no row
    if (folder / "model.safetensors").exists():
        model = upgraded_model(read_tree(folder / "model.safetensors"))
        rows, graph = model["rows"], Graph(**model["rows"]["graph"])
        table = model["settings"]["dataset"]
        reading = reading_of(table if "columns" in table else None, rows["by_id"])
        keys[graph.rows] = row_keys(graph, rows["ids"] if rows["by_id"] else None)
    else:
        finder = RowFinder(dataset)
        reading, found = finder.reading, _rows_of_today(stored, folder, dataset, source)
        keys[found >= 0] = finder.keys(reading)[found[found >= 0]]

    labels = stored["model_labels"].copy()
    spread = (labels != "") & copies_differ(stored["keys"], keys)
    for name, count in Counter(labels[spread]).items():
        runtime.warn(
            "accepted_rows_unclear",
            f"{count:,} labels of {name} are dropped. An earlier version could not tell their rows "
            "apart, and may have labelled rows outside the group. Accept that group again.",
        )
    labels[spread] = ""
    fields |= {"keys": keys, "model_labels": labels}
    return Handover(**fields, reading=reading, unplaced=[])


def _rows_of_today(
    stored: dict[str, Any], folder: Path, dataset: Dataset, source: DatasetSource | None
) -> np.ndarray:
    """For each row of the run, the row of today's table that is surely the same, or -1."""
    old = stored["keys"]
    if source and short_hash([source.fingerprint()], 16) == records.read_run(folder)["data"]:
        return np.arange(len(old))
    if not stored["by_content"] or (dataset.ids is not None and dataset.text is None):
        return np.full(len(old), -1)  # an id alone may have been given to another row
    new = _keys_of_format_1(dataset)
    unclear = copies_differ(new, row_keys(dataset, dataset.ids))
    if dataset.text is not None:
        unclear |= dataset.text == ""
    found = positions_among(new, old)
    return np.where(unclear[found] | copies_differ(old, np.arange(len(old))), -1, found)


def _keys_of_format_1(dataset: Dataset) -> np.ndarray:
    if columns := [column for column in (dataset.ids, dataset.text) if column is not None]:
        return text_hashes("\0".join(map(str, cells)) for cells in zip(*columns, strict=True))
    cells = sp.csr_array(dataset.features, dtype=np.float32)
    bits = cells.data.view(np.uint32).astype(np.uint64)
    weights = text_hashes(map(str, range(cells.shape[1])))
    return sp.csr_array((bits, cells.indices, cells.indptr), cells.shape) @ weights
