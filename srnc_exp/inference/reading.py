"""New rows for a saved model, read as its run read its own."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import UsageError, require
from srnc_exp.inference.trained_model import TrainedModel
from srnc_exp.task import Dataset


def learned_from_table(saved: TrainedModel) -> bool:
    return saved.settings["dataset"]["_target_"] == f"{Tables.__module__}.{Tables.__name__}"


def table_for(saved: TrainedModel, **changes: Any) -> Tables:
    """A reader of a new table. It has the settings of the model's own, if there was one."""
    if not learned_from_table(saved):
        return Tables(**changes)
    settings = saved.settings["dataset"]
    require(
        "vectors" in changes or not is_vector_file(settings.get("vectors")),
        "This model learned from a file of vectors. Name that of the new rows with "
        "dataset.vectors.",
    )
    return Tables.like(settings, **changes)


def read_new_rows(saved: TrainedModel, source: DatasetSource) -> Dataset:
    if not isinstance(source, Tables):
        return source.load()

    if source.missing == "mean":  # of the saved rows: one new row has no mean of its own
        if saved.rows is None:
            raise UsageError("An exported model has no mean. Give dataset.missing a number.")
        means = saved.rows.graph.features.mean(axis=0)
        source.missing = means[: len(source.columns or means)].tolist()
    new = source.read_rows()
    # So that 1 is the class 1.0, whichever way each file spells it.
    known = {plain_spelling(name): name for name in saved.class_names}
    names = (
        name if name in saved.class_names else known.get(plain_spelling(name), name)
        for name in new.class_names
    )
    new = replace(new, class_names=tuple(names))
    if not source.edges:
        return new
    if saved.rows is None or saved.rows.graph.adjacency is None:
        raise UsageError("This model was trained without edges. Leave out dataset.edges.")
    ids = np.r_[new.node_ids().astype(object), saved.rows.ids]
    return replace(new, adjacency=source.links(pa.array(ids, pa.string())).adjacency(ids))
