"""New rows for a saved model, read as its run read its own."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from srnc_exp.config import compose
from srnc_exp.config.composer import resolve
from srnc_exp.config.instantiate import instantiate
from srnc_exp.config.overrides import key_of, last_value
from srnc_exp.datasets.tables.source import Tables
from srnc_exp.errors import require
from srnc_exp.inference.saved_model import SavedModel
from srnc_exp.task import Dataset

FILE_KEYS = ("nodes", "edges")
_TABLES = f"{Tables.__module__}.{Tables.__name__}"


def read_new_rows(
    saved: SavedModel, overrides: Sequence[str], config_dirs: Sequence[str | Path] = ()
) -> Dataset:
    """The dataset that the overrides name. A table is read as the saved run read its own."""
    option, settings = last_value(overrides, "dataset"), saved.settings["dataset"]
    if option in (None, "csv") and settings["_target_"] == _TABLES:
        given = compose(["dataset=csv", *overrides]).dataset
        changed = {key_of(override).removeprefix("dataset.") for override in overrides}
        own = settings | dict.fromkeys(FILE_KEYS)
        own |= {key: value for key, value in resolve(given).items() if key in changed}
        source = Tables(**{field.name: own[field.name] for field in fields(Tables)})
    else:
        require(option, "This model was not trained on a table. Add dataset=csv, or another name.")
        source = instantiate(compose(overrides, config_dirs), "dataset")
    if not isinstance(source, Tables):
        return source.load()

    if source.missing == "mean":  # of the saved rows: one new row has no mean of its own
        source.missing = saved.rows.graph.features.mean(axis=0).tolist()
    new = source.read_rows()
    if not source.edges:
        return new
    require(
        saved.rows.graph.adjacency is not None,
        "This model was trained without edges. Leave out dataset.edges.",
    )
    ids = np.r_[new.node_ids().astype(object), saved.rows.ids]
    return replace(new, adjacency=source.edge_file().adjacency(ids))
