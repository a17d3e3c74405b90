"""Which column of a node table is what. Files and data frames are judged here alike."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp import runtime
from srnc_exp.datasets.tables.frames import IN_MEMORY
from srnc_exp.datasets.tables.kinds import Kind, kind_of
from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.datasets.tables.table import Table, fold, listed
from srnc_exp.datasets.tables.vectors import is_vector_file
from srnc_exp.errors import UsageError, require

if TYPE_CHECKING:
    from srnc_exp.datasets.tables.source import Tables

USUAL_NAMES = {
    "id": ("id", "node", "node id"),
    "label": ("label",),
    "split": ("split",),
    "text": ("text",),
}
_ROW_COUNTER = re.compile(r"|Unnamed: \d+|__index_level_\d+__")  # as pandas writes its index
_DECIDED_BY = {
    Kind.RISING: "dataset.ignore if it counts the rows, or in dataset.keep to learn from it",
    Kind.SETS: "dataset.vectors, or in dataset.text if the numbers are codes",
}
_WAYS_IN = {Kind.KEY: "keep", Kind.VECTORS: "vectors", Kind.TEXT: "text"}

Names = str | list[str] | None


@dataclass
class Roles:
    """Positions of columns."""

    id: int | None = None
    label: int | None = None
    split: int | None = None
    time: int | None = None
    text: list[int] = field(default_factory=list)
    features: list[int] = field(default_factory=list)
    categories: list[int] = field(default_factory=list)
    vectors: list[int] = field(default_factory=list)
    describe: list[int] = field(default_factory=list)

    def by_name(self) -> dict[str, list[int]]:
        found = {role: at for role, at in vars(self).items() if at is not None}
        return {role: at if isinstance(at, list) else [at] for role, at in found.items()}

    def used(self) -> list[int]:
        return [column for columns in self.by_name().values() for column in columns]


def as_list(names: Names | dict[str, list[str]]) -> list[str]:
    if names is None:
        return []
    return [str(name) for name in (names if isinstance(names, list | dict) else [names])]


def find_roles(table: Table, source: Tables, numbers: Numbers, for_training: bool) -> Roles:
    """Settings come first, then the columns' names, then what their cells look like."""
    roles = _named(table, source, for_training)
    ignored = {table.column(name, "ignore") for name in as_list(source.ignore)}
    for key, names in USUAL_NAMES.items():
        found = table.find(*names)
        if getattr(source, key) is None and found not in (None, *ignored, *roles.used()):
            setattr(roles, key, [found] if key == "text" else found)
    taken = {*ignored, *roles.used()}
    named = (c for c, name in enumerate(table.names) if not _ROW_COUNTER.fullmatch(name))
    kinds = {column: kind_of(table, column, numbers) for column in named if column not in taken}
    doubts = _settle(table, source, roles, kinds, for_training)

    def of_kind(kind: Kind) -> list[int]:
        return [column for column in kinds if kinds[column] is kind and column not in doubts]

    if source.columns is None:
        roles.features = of_kind(Kind.NUMBERS)
        roles.categories += of_kind(Kind.CATEGORIES) * (source.categories is None)
    # A model that learned from a file of vectors takes them from a column too.
    if source.vectors is None and (not for_training or (source.columns is None and not roles.text)):
        roles.vectors = of_kind(Kind.VECTORS)
    if source.text is None:
        roles.text = sorted(roles.text + of_kind(Kind.TEXT) * (not source.columns))
        if roles.vectors or is_vector_file(source.vectors):  # these are the text's, most likely
            roles.describe, roles.text = roles.describe or roles.text, []
    if source.describe is None and not roles.text + roles.describe:
        roles.describe = of_kind(Kind.TEXT)
    for column in set(kinds) - set(roles.used()) if for_training else ():
        if way := _WAYS_IN.get(kinds[column]):
            doubts.setdefault(column, f"{kinds[column].value}; see dataset.{way}")
    _describe(table, roles, doubts)
    return roles


def _settle(
    table: Table, source: Tables, roles: Roles, kinds: dict[int, Kind], for_training: bool
) -> dict[int, str]:
    """Decide the kinds that have two readings, or refuse. Return why columns are not to be used."""
    kept = {table.column(name, "keep") for name in as_list(source.keep) if for_training}
    doubts = {}
    for column, kind in kinds.items():
        name = table.names[column]
        if column in kept or not for_training:
            plain = {Kind.KEY: Kind.NUMBERS, Kind.RISING: Kind.NUMBERS, Kind.SETS: Kind.VECTORS}
            kinds[column] = plain.get(kind, kind)
        elif _came_with_label(table, column, roles.label):
            doubts[column] = "empty where the label is; see dataset.keep"
        elif kind is Kind.TEXT and source.has_graph and fold(name) in ("name", "label"):
            doubts[column] = "the nodes' names; see dataset.keep"
        elif kind in _DECIDED_BY and source.columns is None:
            raise UsageError(
                f"{table.path}, column {name!r} may be {kind.value}. Name it in "
                f"{_DECIDED_BY[kind]}."
            )
    return doubts


def _describe(table: Table, roles: Roles, doubts: dict[int, str]) -> None:
    runtime.say(f"Read {table.path.name}: {len(table):,} row{'s' * (len(table) > 1)}.")
    if roles.id is None:
        runtime.say("  id: none, so rows are numbered from 0")
    for role, columns in roles.by_name().items():
        if columns:
            title = "text, for key words alone" if role == "describe" else role
            runtime.say(f"  {title}: {listed([table.names[column] for column in columns])}")
    used = set(roles.used())
    left_out = [
        f"{name} ({doubts[column]})" if column in doubts else name
        for column, name in enumerate(table.names)
        if column not in used and not _ROW_COUNTER.fullmatch(name)
    ]
    if left_out or table.notes:
        runtime.say(f"  left out: {listed(table.notes + left_out)}")


def _named(table: Table, source: Tables, for_training: bool) -> Roles:
    def columns(key: str) -> list[int]:
        return [table.column(name, key) for name in as_list(getattr(source, key))]

    roles = Roles(text=columns("text"), features=columns("columns"))
    roles.categories = columns("categories")
    roles.vectors = [] if is_vector_file(source.vectors) else columns("vectors")
    # A trained model can do without these.
    optional = [] if for_training else ["label", "describe", *["id"] * (table.path == IN_MEMORY)]
    if "describe" in optional:
        found = map(table.find, as_list(source.describe))
        roles.describe = [column for column in found if column is not None]
    else:
        roles.describe = columns("describe")
    for key in ("id", "label", "split", "time") if for_training else ("id", "label"):
        if name := getattr(source, key):
            setattr(roles, key, table.find(name) if key in optional else table.column(name, key))
    used = roles.used()
    for column in (roles.label, roles.split, roles.time, *roles.categories):
        if column is not None and column != roles.id:
            require(
                used.count(column) == 1,
                f"{table.path}, column {table.names[column]!r} has two roles. Name it once.",
            )
    return roles


def _came_with_label(table: Table, column: int, label: int | None) -> bool:
    """Whether all unlabelled rows lack it, as they would a subclass or a reviewer's name."""
    if label is None or pa.types.is_nested(table.columns[column].type):
        return False
    cells = table.columns[column].filter(pc.equal(table.text(label), ""))
    is_empty = pc.equal(cells.cast(pa.string()), "") if table.is_text(column) else cells.is_null()
    return len(cells) >= 3 and pc.all(is_empty.fill_null(True)).as_py()
