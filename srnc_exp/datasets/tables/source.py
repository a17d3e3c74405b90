"""`dataset=csv`: its settings, and the Dataset that a node table and an edge table make."""

import re
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.leaks import warn_of_telling_columns
from srnc_exp.datasets.mat_files import read_mat
from srnc_exp.datasets.splits import stratified_split
from srnc_exp.datasets.tables import limits
from srnc_exp.datasets.tables.assembling import assembled
from srnc_exp.datasets.tables.feature_lists import read_feature_lists
from srnc_exp.datasets.tables.frames import IN_MEMORY, is_texts, label_column, table_of
from srnc_exp.datasets.tables.graph_files import is_networkx, read_graph, tables_of
from srnc_exp.datasets.tables.identifying import id_candidates, id_of_edges
from srnc_exp.datasets.tables.kinds import could_be_ids
from srnc_exp.datasets.tables.labels import read_split, require_classes, warn_of_several_labels
from srnc_exp.datasets.tables.links import USUAL_ENDS, Links
from srnc_exp.datasets.tables.numbers import LARGEST, Numbers
from srnc_exp.datasets.tables.reading import GRAPH_FORMATS, format_of, read_table
from srnc_exp.datasets.tables.remembering import remembered
from srnc_exp.datasets.tables.roles import USUAL_NAMES, Names, Roles, as_list, find_roles
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Split

_DECIMALS = {None: None, "point": ".", "comma": ","}
_TOTALS = ("total", "totals", "grand total", "sum")
_FILES = ("nodes", "graph", "edges", "features")


@dataclass(eq=False, kw_only=True)
class Tables(DatasetSource):
    """The settings are explained in conf/dataset/csv.yaml."""

    nodes: str | None = None
    edges: str | None = None
    graph: str | None = None
    features: str | None = None
    sheet: str | None = None
    header: bool = True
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
    keep: Names = None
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
        if self.nodes and not self.graph and format_of(self.nodes) in GRAPH_FORMATS:
            self.nodes, self.graph = None, self.nodes
        require(
            not (self.graph and (self.nodes or self.edges)),
            "A graph's file holds its nodes and edges. Leave out dataset.nodes and dataset.edges.",
        )
        self.has_graph = bool(self.edges or self.graph)
        # A column called 2024 comes from the command line as a number.
        for key in ("id", "label", "split", "time", "source", "target", "weight", "sheet"):
            setattr(self, key, None if getattr(self, key) is None else str(getattr(self, key)))
        for key in ("header", "directed", "merge_labels", "day_first"):
            value = getattr(self, key)
            require(value in (None, True, False), f"dataset.{key} is true or false, not {value!r}.")
        require(self.decimal in list(_DECIMALS), "dataset.decimal is point or comma.")
        self.encoding = str(self.encoding)
        self.mark = _DECIMALS[self.decimal]
        require(bool(self.source) == bool(self.target), "Give dataset.source and dataset.target.")
        fills = self.missing if isinstance(self.missing, list) else [self.missing]
        require(
            self.missing in (None, "mean")
            or all(isinstance(fill, int | float) and abs(fill) <= LARGEST for fill in fills),
            f"dataset.missing is mean or a number, not {self.missing!r}.",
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
        settings: dict[str, Any] = saved | dict.fromkeys([*_FILES, "sheet"])
        if is_vector_file(settings["vectors"]):
            settings["vectors"] = None
        settings |= changes
        return cls(**{f.name: settings[f.name] for f in fields(cls) if f.name in settings})

    def fetch(self) -> list[Path]:
        require(
            self.nodes or self.graph,
            "dataset=csv needs a table, such as dataset.nodes=tickets.csv, or dataset.graph.",
        )
        keys = [*_FILES, *["vectors"] * is_vector_file(self.vectors)]
        return [self._path(key) for key in keys if getattr(self, key)]

    def fingerprint(self) -> str:
        limits.require_few_rows(self.fetch()[0], limits.MAX_ROWS, self.encoding)
        return super().fingerprint()  # so a file that is too long is refused before PyTorch loads

    def load(self) -> Dataset:
        return remembered(self, self.read)

    def read(self, data: Any = None, labels: Any = None) -> Dataset:
        """The files or, if given, `data` in memory, whose `labels` may come apart from it."""
        if data is None and format_of(self.graph or "") == ".mat":
            return self.with_split(read_mat(self._path("graph")))
        table, links = self._tables(data, for_training=True)
        source = self
        if not self.header and data is None:  # as in the LINQS files
            first = table.names[0] if could_be_ids(table, 0) else None
            source = replace(self, id=self.id or first, label=self.label or table.names[-1])
        if self.edges and data is None:
            barred = [*as_list(self.ignore), source.label or "label"]
            candidates = {} if self.id else id_candidates(table, barred)
            named = table.find(source.id or "id")
            links = self.links(
                *candidates.values(), *[table.text(named or 0)] * (named is not None)
            )
            source = replace(source, id=id_of_edges(table, candidates, links) or source.id)
        if labels is not None:
            source = replace(source, label=self.label or "label")
            table = table.having(self.label or "label", label_column(labels, table))
        return source._for_training(source._with_feature_lists(table), links)

    def read_rows(self, data: Any = None) -> Dataset:
        """New rows for a trained model, which need no labels, split, time or file of edges."""
        if data is None and format_of(self.graph or "") == ".mat":
            return read_mat(self._path("graph"))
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
        table, links = self._tables(data, for_training=False)
        table = self._with_feature_lists(table)
        dataset = assembled(table, source._roles(table, False), source, for_training=False)
        return replace(dataset, adjacency=links and links.adjacency(dataset.node_ids()))

    def links(self, *ids: pa.Array) -> Links:
        """The file of edges. A name that is among the `ids` is no sign of its header."""
        usual = pa.array([*sum(USUAL_ENDS, ()), "weight"])
        for known in ids:
            usual = usual.filter(pc.invert(pc.is_in(usual, known)))
        named = [name for name in (self.source, self.target, self.weight) if name]
        expected = usual.to_pylist() + [name for name in named if not name.isdecimal()]
        return self._links(
            read_table(self._path("edges"), expected, limits.MAX_EDGES, self.encoding)
        )

    def with_split(self, dataset: Dataset) -> Dataset:
        shares = (self.val_share, self.test_share)
        split = stratified_split(dataset, self.split_seed or 0, *shares, self.labels_per_class)
        return replace(dataset, split=split, drawn_split=True)

    def _for_training(self, table: Table, links: Links | None) -> Dataset:
        roles = self._roles(table, for_training=True)
        require_classes(
            table, table.column("label", "label") if roles.label is None else roles.label
        )
        dataset = assembled(table, roles, self, for_training=True)
        layout = dataset.layout or {}
        require(
            dataset.class_names,
            f"{table.path}, column {layout['label']!r} has no labels. Label a few rows of each "
            "class that you know.",
        )
        require(
            dataset.features.shape[1] or roles.text or self.has_graph,
            f"{table.path} has no numeric column or text to learn from. Name one of "
            f"{listed(table.names)} with dataset.text, dataset.columns, dataset.categories or "
            "dataset.vectors, or add dataset.edges.",
        )
        warn_of_several_labels(dataset.class_names)
        categories = [name for name, values in layout["categories"].items() if len(values)]
        warn_of_telling_columns(dataset, layout["columns"], categories)
        redrawn = self.split_seed is not None or self.labels_per_class is not None
        if roles.split is None or redrawn:
            dataset = self.with_split(dataset)
        else:
            dataset = replace(dataset, split=read_split(table, roles.split))
        _describe_labels(dataset, None if self.time else dataset.split)
        if links is None:
            return dataset
        adjacency = links.adjacency(dataset.node_ids())
        return replace(dataset, adjacency=adjacency, layout=layout | {"edge_marks": links.marks})

    def _path(self, key: str) -> Path:
        path = Path(str(getattr(self, key))).expanduser()
        require(path.is_file(), f"There is no file {path}.")
        limits.require_bytes(path, path.stat().st_size)
        return path

    def _links(self, table: Table) -> Links:
        columns = (self.source, self.target, self.weight)
        return Links(table, *columns, self.directed, self.mark, dict(self.edge_marks or {}))

    def _tables(self, data: Any, for_training: bool) -> tuple[Table, Links | None]:
        """The nodes, and the edges if they come with them."""
        path, edges = IN_MEMORY if data is not None else self.fetch()[0], None
        if is_networkx(data) or (data is None and self.graph):
            graph = read_graph(path, self.encoding) if data is None else data
            table, edges = tables_of(graph, path, self.directed)
        elif data is not None:
            table = table_of(data)
            limits.require_size(path, len(table), len(table.names), limits.MAX_ROWS)
        elif self.header:
            table = self._table_with_header(path, for_training)
        else:
            table = read_table(
                path, [], limits.MAX_ROWS, self.encoding, self.sheet
            ).without_header()
        table.require_distinct_names()
        require(len(table), f"{path} has no rows below its header.")
        return table, None if edges is None else self._links(edges)

    def _table_with_header(self, path: Path, for_training: bool) -> Table:
        keys = ("id", "label", "split", "time", "text", "columns", "categories")
        named = [name for key in keys for name in as_list(getattr(self, key))]
        expected = [*filter(None, named), *sum(USUAL_NAMES.values(), ())]
        table = read_table(path, expected, limits.MAX_ROWS, self.encoding, self.sheet)
        numbers = sum(bool(re.fullmatch(r"[-+.,\d]+", name)) for name in table.names)
        is_bare = table.header_row and 2 * numbers >= len(table.names) and for_training
        require(
            not is_bare or table.find(*expected) is not None,
            f"{path} seems to have no header, since its first row holds numbers. Add "
            "dataset.header=false. The last column is then the label.",
        )
        # The index that pandas or R writes may hold the ids.
        return replace(table, names=[table.names[0] or "Unnamed: 0", *table.names[1:]])

    def _with_feature_lists(self, table: Table) -> Table:
        if not self.features:
            return table
        column = table.column(self.id, "id") if self.id else table.find(*USUAL_NAMES["id"])
        ids = range(len(table)) if column is None else table.text(column).to_pylist()
        lists = read_feature_lists(self._path("features"), list(map(str, ids)), self.encoding)
        return table.having("features", lists)

    def _roles(self, table: Table, for_training: bool) -> Roles:
        roles = find_roles(table, self, Numbers(table, self.mark), for_training)
        first = roles.id or 0
        if table.header_row and table.text(first)[-1].as_py().lower().rstrip(":") in _TOTALS:
            last = np.arange(len(table)) == len(table) - 1
            table.refuse(last, first, "{cell} looks like a sum. Remove the row, or move it up.")
        return roles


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
