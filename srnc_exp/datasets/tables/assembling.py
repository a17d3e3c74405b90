"""From a node table whose columns have their roles to a Dataset."""

from __future__ import annotations

import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.missing import filled
from srnc_exp.datasets.tables.categories import read_categories
from srnc_exp.datasets.tables.columns import as_matrix, read_features
from srnc_exp.datasets.tables.dates import read_time
from srnc_exp.datasets.tables.labels import placeholders_in, read_ids, read_labels
from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.datasets.tables.roles import Roles, as_list
from srnc_exp.datasets.tables.table import Table
from srnc_exp.datasets.tables.vectors import is_vector_file, read_vector_column, read_vector_file
from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Split

if TYPE_CHECKING:
    from srnc_exp.datasets.tables.source import Tables


def assembled(table: Table, roles: Roles, source: Tables, for_training: bool) -> Dataset:
    labels, classes = np.full(len(table), UNLABELLED), tuple[str, ...]()
    if roles.label is not None:
        is_said = source.unlabelled is not None
        absent = as_list(source.unlabelled) if is_said else placeholders_in(table, roles.label)
        labels, classes = read_labels(table, roles.label, source.merge_labels, absent)
    vectors = [read_vector_column(table, column) for column in roles.vectors]
    if is_vector_file(source.vectors):
        vectors = [read_vector_file(Path(str(source.vectors)).expanduser(), table)]
        runtime.say(f"  vectors: {source.vectors}")
    fills: Any = source.missing
    fills = [float(fills)] * len(roles.features) if isinstance(fills, int | float) else fills
    is_given = isinstance(fills, list)
    require(
        not is_given or len(fills) == len(roles.features),
        "As a list, dataset.missing needs a number for each feature column.",
    )
    numbers = Numbers(table, source.mark, source.marks)
    values = read_features(numbers, roles.features, not (for_training or is_given))
    features = as_matrix(np.hstack([values, *vectors]) if vectors else values)
    names = {role: [table.names[c] for c in at] for role, at in roles.by_name().items()}
    known = list(source.categories.values()) if isinstance(source.categories, dict) else None
    categories, blocks = {}, []
    for position, column in enumerate(roles.categories):
        own = known[position] if known else None
        block, categories[table.names[column]] = read_categories(table, column, own, source.salt)
        blocks.append(block)
    if blocks and isinstance(features, np.ndarray):
        features = np.hstack([features, *blocks])
    elif blocks:
        features = sp.hstack([features, *map(sp.csr_array, blocks)], "csr", np.float32)
    # A column of an embedding has no name, since it means nothing to a reader.
    feature_names = names["features"] + [""] * sum(block.shape[1] for block in vectors)
    feature_names += [f"{name}={value}" for name in categories for value in categories[name]]

    describe = [] if roles.text else names["describe"] or as_list(source.describe)
    layout: dict[str, Any] = {
        "id": source.id,
        "label": None if roles.label is None else table.names[roles.label],
        "text": names["text"],
        "columns": names["features"],
        "categories": categories,
        "vectors": source.vectors if is_vector_file(source.vectors) else names["vectors"],
        "describe": describe,
        "missing": fills if roles.features else None,
        "marks": numbers.marks,
        "ignore": None,
    }
    dataset = Dataset(
        table.path.name,
        features,
        labels,
        classes,
        Split(*[np.empty(0, np.int64)] * 3),
        ids=None if roles.id is None else read_ids(table, roles.id),
        time=None if roles.time is None else read_time(table, roles.time, source.day_first),
        text=_joined(table, roles.text or roles.describe) if roles.text or describe else None,
        standardize=bool(feature_names) and isinstance(features, np.ndarray),
        feature_names=tuple(feature_names),
        fixed_classes=False,
        layout=layout,
        indicators=tuple(len(values) for values in categories.values() if len(values)),
        text_is_input=not describe,
    )
    return filled(dataset, fills) if is_given else dataset


def _joined(table: Table, columns: list[int]) -> np.ndarray:
    def texts(column: int) -> list[str]:
        if pa.types.is_nested((cells := table.columns[column]).type):
            return [" ".join(map(str, codes or ())) for codes in cells.to_pylist()]
        return table.text(column).to_pylist()

    rows = zip(*map(texts, columns), strict=True)
    joined = (" ".join(" ".join(cells).split()) for cells in rows) if columns else [""] * len(table)
    return np.array([unicodedata.normalize("NFC", text) for text in joined], object)
