"""`dataset=csv`: its settings, and the Dataset that a node table and an edge table make."""

import unicodedata
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.categories import read_categories, warn_if_label_in_disguise
from srnc_exp.datasets.tables.columns import as_matrix, read_features
from srnc_exp.datasets.tables.dates import read_time
from srnc_exp.datasets.tables.frames import IN_MEMORY, is_texts, label_column, table_of
from srnc_exp.datasets.tables.labels import (
    placeholders_in,
    read_ids,
    read_labels,
    read_split,
    stratified_split,
    warn_of_several_labels,
)
from srnc_exp.datasets.tables.links import EdgeFile
from srnc_exp.datasets.tables.numbers import LARGEST, Numbers
from srnc_exp.datasets.tables.reading import (
    read_table,
    require_few_rows,
    require_readable,
    require_size,
)
from srnc_exp.datasets.tables.remembering import remembered
from srnc_exp.datasets.tables.roles import (
    USUAL_NAMES,
    Names,
    Roles,
    advise,
    as_list,
    describe_columns,
    find_roles,
)
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.datasets.tables.vectors import is_vector_file, read_vector_column, read_vector_file
from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Split

MAX_ROWS = 10_000_000
_DECIMALS = {None: None, "point": ".", "comma": ","}
_TOTALS = ("total", "totals", "grand total", "sum")


@dataclass(eq=False, kw_only=True)
class Tables(DatasetSource):
    """The settings are explained in conf/dataset/csv.yaml."""

    nodes: str | None = None
    edges: str | None = None
    id: str | None = None
    label: str | None = None
    split: str | None = None
    time: str | None = None
    text: Names = None
    columns: Names = None
    categories: Names | dict[str, list[str]] = None  # a trained model's has each one's values
    vectors: Names = None
    describe: Names = None
    ignore: Names = None
    unlabelled: Names = None
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    directed: bool = False
    missing: str | float | list[float] | None = None
    merge_labels: bool | None = None
    decimal: str | None = None
    day_first: bool | None = None
    encoding: str = "utf-8-sig"
    val_share: float = 0.2
    test_share: float = 0.2
    split_seed: int | None = None
    labels_per_class: int | None = None
    # A trained model's own: the decimal marks that it met, and the salt of hashed categories.
    marks: dict[str, str] | None = None
    edge_marks: dict[str, str] | None = None
    salt: str | None = None

    def __post_init__(self) -> None:
        super().__init__(self.split_seed, self.labels_per_class)
        self.has_graph = self.edges is not None
        # A column called 2024 comes from the command line as a number.
        for key in ("id", "label", "split", "time", "source", "target", "weight"):
            setattr(self, key, None if getattr(self, key) is None else str(getattr(self, key)))
        for key in ("directed", "merge_labels", "day_first"):
            value = getattr(self, key)
            require(value in (None, True, False), f"dataset.{key} is true or false, not {value!r}.")
        require(self.decimal in list(_DECIMALS), "dataset.decimal is point or comma.")
        require(bool(self.source) == bool(self.target), "Give dataset.source and dataset.target.")
        fills = self.missing if isinstance(self.missing, list) else [self.missing]
        require(
            self.missing in (None, "mean")
            or all(isinstance(fill, int | float) and abs(fill) <= LARGEST for fill in fills),
            f"dataset.missing is mean or a number, not {self.missing!r}.",
        )
        require(
            self.missing != "mean" or not self.time,
            "A mean over all rows would let later periods into earlier ones. With dataset.time, "
            "give dataset.missing a number.",
        )
        shares = (self.val_share, self.test_share)
        require(
            all(isinstance(share, int | float) and share >= 0 for share in shares)
            and sum(shares) < 1,
            "dataset.val_share and dataset.test_share must be 0 or more, with a sum below 1.",
        )

    @classmethod
    def like(cls, saved: dict[str, Any], **changes: Any) -> Self:
        """A reader of new rows, from the dataset settings that were saved with a model."""
        settings: dict[str, Any] = saved | {"nodes": None, "edges": None}
        if is_vector_file(settings["vectors"]):
            settings["vectors"] = None
        settings |= changes
        return cls(**{f.name: settings[f.name] for f in fields(cls) if f.name in settings})

    def fetch(self) -> list[Path]:
        require(self.nodes, "dataset=csv needs a table, such as dataset.nodes=tickets.csv.")
        files = (self.nodes, self.edges, is_vector_file(self.vectors) and self.vectors)
        paths = [Path(str(file)).expanduser() for file in files if file]
        for path in paths:
            require_readable(path)
        return paths

    def fingerprint(self) -> str:
        require_few_rows(self.fetch()[0], MAX_ROWS, str(self.encoding))  # before PyTorch is loaded
        return super().fingerprint()

    def load(self) -> Dataset:
        return remembered(self, self.read)

    def read(self, data: Any = None, labels: Any = None) -> Dataset:
        """The files or, if given, `data` in memory, whose `labels` may come apart from it."""
        table = self._table(data)
        if labels is not None:
            name = self.label or "label"
            return replace(self, label=name)._read(table.having(name, label_column(labels, table)))
        return self._read(table)

    def read_rows(self, data: Any = None) -> Dataset:
        """The node table alone, for a trained model: it needs no labels, split or time."""
        source = self
        if is_texts(data):  # whatever its columns were called
            require(self.text != [], "This model did not learn from text. Pass rows like its own.")
            others = [*as_list(self.columns), *as_list(self.categories)]
            require(
                not others,
                f"Besides text, this model learned from {listed(others)}. Pass records or a data "
                "frame with those columns too, or train again with them in dataset.ignore.",
            )
            source = replace(self, text="text")
        table = self._table(data)
        return source._dataset(table, source._roles(table, for_training=False))

    def _read(self, table: Table) -> Dataset:
        roles = self._roles(table, for_training=True)
        if roles.label is None:
            table.column("label", "label")
        dataset = self._dataset(table, roles)
        advise(table, roles)
        require(
            dataset.class_names,
            f"{table.path}, column {table.names[roles.label or 0]!r} has no labels. Label a few "
            "rows of each class that you know.",
        )
        warn_of_several_labels(dataset.class_names)
        redrawn = self.split_seed is not None or self.labels_per_class is not None
        if roles.split is None or redrawn:
            dataset = replace(dataset, split=self.draw_split(dataset.labels), drawn_split=True)
        else:
            dataset = replace(dataset, split=read_split(table, roles.split))
        _describe_labels(dataset, None if self.time else dataset.split)
        if self.edges and table.path != IN_MEMORY:
            file = self.edge_file()
            adjacency = file.adjacency(dataset.node_ids())
            layout = (dataset.layout or {}) | {"edge_marks": file.marks}
            return replace(dataset, adjacency=adjacency, layout=layout)
        return dataset

    def edge_file(self) -> EdgeFile:
        columns = (self.source, self.target, self.weight)
        spelling = (str(self.encoding), _DECIMALS[self.decimal], dict(self.edge_marks or {}))
        return EdgeFile(self.fetch()[1], *columns, self.directed, *spelling)

    def draw_split(self, labels: np.ndarray) -> Split:
        seed = self.split_seed or 0
        return stratified_split(
            labels, seed, self.val_share, self.test_share, self.labels_per_class
        )

    def _table(self, data: Any) -> Table:
        if data is None:
            keys = ("id", "label", "split", "time", "text", "columns", "categories")
            named = [name for key in keys for name in as_list(getattr(self, key))]
            expected = [*filter(None, named), *sum(USUAL_NAMES.values(), ())]
            table = read_table(self.fetch()[0], expected, MAX_ROWS, str(self.encoding))
        else:
            table = table_of(data)
            require_size(table.path, len(table), len(table.names), MAX_ROWS)
        table.require_distinct_names()
        return table

    def _roles(self, table: Table, for_training: bool) -> Roles:
        roles = find_roles(table, self, Numbers(table, _DECIMALS[self.decimal]), for_training)
        require(len(table), f"{table.path} has no rows below its header.")
        first = roles.id or 0
        if table.header_row and table.text(first)[-1].as_py().lower().rstrip(":") in _TOTALS:
            last = np.arange(len(table)) == len(table) - 1
            table.refuse(last, first, "{cell} looks like a sum. Remove the row, or move it up.")
        return roles

    def _dataset(self, table: Table, roles: Roles) -> Dataset:
        left_out = describe_columns(table, roles)
        vectors = [read_vector_column(table, column) for column in roles.vectors]
        if is_vector_file(self.vectors):
            vectors = [read_vector_file(Path(str(self.vectors)).expanduser(), table)]
            runtime.say(f"  vectors: {self.vectors}")
        require(
            roles.features or roles.text or roles.categories or vectors,
            f"{table.path} has no numeric column or text to learn from. Name a column with "
            "dataset.text, dataset.categories or dataset.vectors; those left out are "
            f"{listed(left_out) or 'none'}.",
        )
        require(
            not isinstance(self.missing, list) or len(self.missing) == len(roles.features),
            "As a list, dataset.missing needs a number for each feature column.",
        )
        labels, classes = np.full(len(table), UNLABELLED), tuple[str, ...]()
        if roles.label is not None:
            is_said = self.unlabelled is not None
            absent = as_list(self.unlabelled) if is_said else placeholders_in(table, roles.label)
            labels, classes = read_labels(table, roles.label, self.merge_labels, absent)

        numbers = Numbers(table, _DECIMALS[self.decimal], self.marks)
        values, fills = read_features(numbers, roles.features, self.missing)
        features = as_matrix(np.hstack([values, *vectors]) if vectors else values)
        names = {role: [table.names[c] for c in at] for role, at in roles.by_name().items()}
        # A column of an embedding has no name, since it means nothing to a reader.
        feature_names = names["features"] + [""] * sum(block.shape[1] for block in vectors)
        categories, blocks = self._categories(table, roles, labels)
        feature_names += [f"{name}={v}" for name, known in categories.items() for v in known]
        if blocks and isinstance(features, np.ndarray):
            features = np.hstack([features, *blocks])
        elif blocks:
            features = sp.hstack([features, *map(sp.csr_array, blocks)], "csr", np.float32)

        describe = [] if roles.text else names["describe"] or as_list(self.describe)
        layout: dict[str, Any] = {
            "label": None if roles.label is None else table.names[roles.label],
            "text": names["text"],
            "columns": names["features"],
            "categories": categories,
            "vectors": self.vectors if is_vector_file(self.vectors) else names["vectors"],
            "describe": describe,
            "missing": fills,
            "marks": numbers.marks,
            "ignore": None,
        }
        has_text = bool(roles.text or describe)
        return Dataset(
            table.path.name,
            features,
            labels,
            classes,
            Split(*[np.empty(0, np.int64)] * 3),
            ids=None if roles.id is None else read_ids(table, roles.id),
            time=None if roles.time is None else read_time(table, roles.time, self.day_first),
            text=_joined_text(table, roles.text or roles.describe) if has_text else None,
            standardize=bool(feature_names) and isinstance(features, np.ndarray),
            feature_names=tuple(feature_names),
            fixed_classes=False,
            layout=layout,
            indicators=tuple(len(known) for known in categories.values() if len(known)),
            text_is_input=not describe,
        )

    def _categories(
        self, table: Table, roles: Roles, labels: np.ndarray
    ) -> tuple[dict[str, list[str]], list[np.ndarray]]:
        """The values of each column of categories, and its rows × values."""
        fixed = list(self.categories.values()) if isinstance(self.categories, dict) else None
        found, blocks = {}, []
        for position, column in enumerate(roles.categories):
            name = table.names[column]
            known = fixed[position] if fixed else None
            block, found[name] = read_categories(table, column, known, self.salt)
            blocks.append(block)
            if not fixed:
                warn_if_label_in_disguise(name, block, labels)
        return found, blocks


def _joined_text(table: Table, columns: list[int]) -> np.ndarray:
    rows = zip(*(table.text(column).to_pylist() for column in columns), strict=True)
    joined = (" ".join(" ".join(cells).split()) for cells in rows) if columns else [""] * len(table)
    return np.array([unicodedata.normalize("NFC", text) for text in joined], object)


def _describe_labels(dataset: Dataset, split: Split | None) -> None:
    counts = np.bincount(dataset.labels + 1)
    classes = [f"{name} ({n:,})" for name, n in zip(dataset.class_names, counts[1:], strict=True)]
    runtime.say(
        f"  {len(classes):,} classes: {listed(classes)}; {counts[0]:,} rows without a label"
    )
    if split is None:
        return
    sizes = {name: (dataset.labels[rows] != UNLABELLED).sum() for name, rows in vars(split).items()}
    runtime.say("  labelled rows: " + ", ".join(f"{n:,} {name}" for name, n in sizes.items()))
    if not sizes["val"]:
        runtime.say("  With no val row, nothing stops training early or limits false alarms.")
