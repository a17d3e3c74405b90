"""`dataset=csv`: which column is what, and the Dataset that they make."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.columns import as_matrix, read_features
from srnc_exp.datasets.tables.dates import read_time
from srnc_exp.datasets.tables.labels import read_ids, read_labels, read_split, stratified_split
from srnc_exp.datasets.tables.links import EdgeFile
from srnc_exp.datasets.tables.numbers import LARGEST, Numbers
from srnc_exp.datasets.tables.reading import read_table, require_readable
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Split

MAX_ROWS = 2_000_000
_DECIMALS = {None: None, "point": ".", "comma": ","}
_USUAL_NAMES = {
    "id": ("id", "node", "node id"),
    "label": ("label",),
    "split": ("split",),
    "text": ("text",),
}
_ROW_COUNTER = re.compile(r"|Unnamed: \d+|__index_level_\d+__")  # as pandas writes its index
_TOTALS = ("total", "totals", "grand total", "sum")

Names = str | list[str] | None


@dataclass
class _Roles:
    """Positions of the columns of a node table."""

    id: int | None = None
    label: int | None = None
    split: int | None = None
    time: int | None = None
    text: list[int] = field(default_factory=list)
    features: list[int] = field(default_factory=list)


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
    ignore: Names = None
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

    def fetch(self) -> list[Path]:
        require(self.nodes, "dataset=csv needs a table, such as dataset.nodes=tickets.csv.")
        paths = [Path(str(file)).expanduser() for file in (self.nodes, self.edges) if file]
        for path in paths:
            require_readable(path)
        return paths

    def load(self) -> Dataset:
        return self.read()

    def read(self) -> Dataset:
        table, roles = self._open(for_training=True)
        dataset = self._dataset(table, roles)
        require(
            dataset.class_names,
            f"{table.path}, column {table.names[roles.label or 0]!r} has no labels. Label a few "
            "rows of each class that you know.",
        )
        redrawn = self.split_seed is not None or self.labels_per_class is not None
        if roles.split is None or redrawn:
            split = self.draw_split(dataset.labels)
        else:
            split = read_split(table, roles.split)
        _describe_labels(dataset, None if self.time else split)
        adjacency = self.edge_file().adjacency(dataset.node_ids()) if self.edges else None
        return replace(dataset, split=split, adjacency=adjacency)

    def read_rows(self) -> Dataset:
        """The node table alone, for a trained model: it needs no labels, split or time."""
        return self._dataset(*self._open(for_training=False))

    def edge_file(self) -> EdgeFile:
        columns = (self.source, self.target, self.weight)
        decimal = _DECIMALS[self.decimal]
        return EdgeFile(self.fetch()[1], *columns, self.directed, str(self.encoding), decimal)

    def draw_split(self, labels: np.ndarray) -> Split:
        seed = self.split_seed or 0
        return stratified_split(
            labels, seed, self.val_share, self.test_share, self.labels_per_class
        )

    def _open(self, for_training: bool) -> tuple[Table, _Roles]:
        named = [
            self.id,
            self.label,
            self.split,
            self.time,
            *_list(self.text),
            *_list(self.columns),
        ]
        expected = [*filter(None, named), *sum(_USUAL_NAMES.values(), ())]
        table = read_table(self.fetch()[0], expected, MAX_ROWS, str(self.encoding))
        table.require_distinct_names()
        roles = self._roles(table, for_training)
        require(len(table), f"{table.path} has no rows below its header.")
        first = roles.id or 0
        if table.delimiter and table.text(first)[-1].as_py().lower().rstrip(":") in _TOTALS:
            last = np.arange(len(table)) == len(table) - 1
            table.refuse(last, first, "{cell} looks like a sum. Remove the row, or move it up.")
        return table, roles

    def _roles(self, table: Table, for_training: bool) -> _Roles:
        ignored = {table.column(name, "ignore") for name in _list(self.ignore)}
        chosen = [table.column(name, "columns") for name in _list(self.columns)]
        text = [table.column(name, "text") for name in _list(self.text)]
        roles = _Roles(text=text, features=chosen)
        for key in ("id", "label", "split", "time") if for_training else ("id", "label"):
            if name := getattr(self, key):
                optional = key == "label" and not for_training
                setattr(roles, key, table.find(name) if optional else table.column(name, key))

        given = [c for c in (roles.id, roles.label, roles.split, roles.time) if c is not None]
        for column in given:
            require(
                [*given, *text, *chosen].count(column) == 1 or column == roles.id,
                f"{table.path}, column {table.names[column]!r} has two roles. Name it once.",
            )
        taken = {*ignored, *given, *text, *chosen}
        for key, names in _USUAL_NAMES.items():
            found = table.find(*names)
            if getattr(self, key) is None and found is not None and found not in taken:
                setattr(roles, key, [found] if key == "text" else found)
                taken.add(found)
        if for_training and roles.label is None:
            table.column("label", "label")
        if self.columns is None:
            numbers = Numbers(table, _DECIMALS[self.decimal])
            roles.features = [
                column
                for column, name in enumerate(table.names)
                if column not in taken
                and not _ROW_COUNTER.fullmatch(name)
                and numbers.is_numeric(column)
            ]
        return roles

    def _dataset(self, table: Table, roles: _Roles) -> Dataset:
        left_out = _describe_columns(table, roles)
        require(
            roles.features or roles.text,
            f"{table.path} has no numeric column to learn from. Name a column of text with "
            f"dataset.text; those left out are {listed(left_out) or 'none'}.",
        )
        require(
            not isinstance(self.missing, list) or len(self.missing) == len(roles.features),
            "As a list, dataset.missing needs a number for each feature column.",
        )
        numbers = Numbers(table, _DECIMALS[self.decimal])
        values, fills = read_features(numbers, roles.features, self.missing)
        features = as_matrix(values)
        labels, classes = np.full(len(table), UNLABELLED), tuple[str, ...]()
        if roles.label is not None:
            labels, classes = read_labels(table, roles.label, self.merge_labels)
        names = [table.names[column] for column in roles.features]
        layout: dict[str, Any] = {
            "label": None if roles.label is None else table.names[roles.label],
            "text": [table.names[column] for column in roles.text],
            "columns": names,
            "missing": fills,
            "ignore": None,
        }
        return Dataset(
            table.path.name,
            features,
            labels,
            classes,
            Split(*[np.empty(0, np.int64)] * 3),
            ids=None if roles.id is None else read_ids(table, roles.id),
            time=None if roles.time is None else read_time(table, roles.time, self.day_first),
            text=_joined_text(table, roles.text) if roles.text else None,
            standardize=bool(names) and isinstance(features, np.ndarray),
            feature_names=tuple(names),
            fixed_classes=False,
            layout=layout,
        )


def _list(names: Names) -> list[str]:
    return (
        [] if names is None else [str(n) for n in (names if isinstance(names, list) else [names])]
    )


def _joined_text(table: Table, columns: list[int]) -> np.ndarray:
    rows = zip(*(table.text(column).to_pylist() for column in columns), strict=True)
    joined = (" ".join(" ".join(cells).split()) for cells in rows)
    return np.array([unicodedata.normalize("NFC", text) for text in joined], object)


def _describe_columns(table: Table, roles: _Roles) -> list[str]:
    """Say what was read, and return the names of the columns that were left out."""
    runtime.say(f"Read {table.path.name}: {len(table):,} row{'s' * (len(table) > 1)}.")
    if roles.id is None:
        runtime.say("  id: none, so rows are numbered from 0")
    used: set[int] = set()
    for role, found in vars(roles).items():
        columns = found if isinstance(found, list) else [] if found is None else [found]
        used.update(columns)
        if columns:
            runtime.say(f"  {role}: {listed([table.names[column] for column in columns])}")
    left_out = [name for column, name in enumerate(table.names) if name and column not in used]
    if left_out or table.notes:
        runtime.say(f"  left out: {listed(table.notes + left_out)}")
    return left_out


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
