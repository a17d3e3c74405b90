"""Finding an earlier run's rows in today's table, which may have other rows and columns."""

from dataclasses import replace
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.missing import filled
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import UsageError
from srnc_exp.store.row_keys import is_known_by_id, positions_among, row_keys
from srnc_exp.store.storage import digest
from srnc_exp.task import Dataset

_CONTENT = ("text", "describe", "columns", "categories", "vectors", "missing")


def reading_of(layout: dict[str, Any] | None, by_id: bool) -> dict[str, Any]:
    """What of a table's layout decides its rows' keys."""
    content = {key: layout[key] for key in _CONTENT if key in layout} if layout else {}
    if is_vector_file(content.get("vectors")):
        content["vectors"] = ".npy"  # the file may have another name next time
    return {"by_id": by_id, "content": content}


class RowFinder:
    """Reads today's table as the earlier run read its own, as `predict` does for a saved model."""

    def __init__(self, dataset: Dataset, source: DatasetSource | None = None) -> None:
        self._dataset, self._source = dataset, source
        self.reading = reading_of(dataset.layout, is_known_by_id(dataset))
        self.obstacle = ""  # why the table cannot be read in an earlier way, if it cannot
        self._keys: dict[str, np.ndarray] = {}

    def keys(self, reading: dict[str, Any]) -> np.ndarray:
        if (name := digest(reading)) not in self._keys:
            rows = self._as_read(reading)
            self._keys[name] = row_keys(rows, rows.node_ids() if reading["by_id"] else None)
        return self._keys[name]

    def positions(self, reading: dict[str, Any], keys: np.ndarray) -> np.ndarray:
        """For each of today's rows, its position among the `keys`, or -1."""
        try:
            return positions_among(keys, self.keys(reading))
        except UsageError as error:
            self.obstacle = str(error)
            return np.full(len(self._dataset), -1)

    def _as_read(self, reading: dict[str, Any]) -> Dataset:
        source, content, own = self._source, dict(reading["content"]), self.reading["content"]
        # Only rows that are new can lack a number that the earlier run had no value for.
        fills = content["missing"] if isinstance(content.get("missing"), list) else 0
        is_open = "missing" in own and not isinstance(own["missing"], list)
        alike = content | ({"missing": own["missing"]} if is_open else {})
        if digest(alike) == digest(own):  # unlike ==, it heeds the order of the categories
            return filled(self._dataset, fills)
        if not (isinstance(source, Tables) and content):
            raise UsageError("The earlier run read other columns.")
        if is_vector_file(content["vectors"]):
            content["vectors"] = source.vectors
        content |= {"missing": fills, "id": (self._dataset.layout or {}).get("id")}
        ignore = None if reading["by_id"] else source.ignore
        with runtime.using(replace(runtime.current(), announce=None, warnings=[])):
            return replace(source, ignore=ignore, **content).read_rows()
