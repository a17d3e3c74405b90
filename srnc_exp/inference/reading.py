"""New rows for a saved model, read as its run read its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp.config import compose
from srnc_exp.config.composer import resolve
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import key_of, last_value
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import require
from srnc_exp.task import Dataset

FILE_KEYS = ("nodes", "edges")
_TABLES = f"{Tables.__module__}.{Tables.__name__}"


def read_new_rows(
    saved: Any, overrides: Sequence[str], config_dirs: Sequence[str | Path] = ()
) -> Dataset:
    """The dataset that the overrides name. A table is read as the saved run read its own.

    `saved` is a saved model, or an exported one, whose `rows` are None.
    """
    option, settings = last_value(overrides, "dataset"), saved.settings["dataset"]
    if option in (None, "csv") and settings["_target_"] == _TABLES:
        given = compose(["dataset=csv", *overrides]).dataset
        changed = {key_of(override).removeprefix("dataset.") for override in overrides}
        changes = {key: value for key, value in resolve(given).items() if key in changed}
        require(
            "vectors" in changes or not is_vector_file(settings.get("vectors")),
            "This model learned from a file of vectors. Name that of the new rows with "
            "dataset.vectors.",
        )
        source = Tables.like(settings, **changes)
    else:
        require(option, "This model was not trained on a table. Add dataset=csv, or another name.")
        source = instantiate(compose(overrides, config_dirs), "dataset")
    if not isinstance(source, Tables):
        return source.load()

    if source.missing == "mean":  # of the saved rows: one new row has no mean of its own
        require(saved.rows, "An exported model has no mean. Give dataset.missing a number.")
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
    require(
        saved.rows and saved.rows.graph.adjacency is not None,
        "This model was trained without edges. Leave out dataset.edges.",
    )
    ids = np.r_[new.node_ids().astype(object), saved.rows.ids]
    return replace(new, adjacency=source.edge_file().adjacency(ids))
