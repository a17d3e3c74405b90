"""Which column of a node table is what."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp import runtime
from srnc_exp.datasets.tables.categories import holds_categories
from srnc_exp.datasets.tables.frames import IN_MEMORY
from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.datasets.tables.vectors import holds_vectors, is_vector_file
from srnc_exp.errors import require
from srnc_exp.features.words import is_unspaced, runs

if TYPE_CHECKING:
    from srnc_exp.datasets.tables.source import Tables

USUAL_NAMES = {
    "id": ("id", "node", "node id"),
    "label": ("label",),
    "split": ("split",),
    "text": ("text",),
}
_ROW_COUNTER = re.compile(r"|Unnamed: \d+|__index_level_\d+__")  # as pandas writes its index
_CELLS_TO_TELL = 100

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
    has_vectors = bool(roles.vectors) or is_vector_file(source.vectors)
    if has_vectors and source.text is None:
        roles.describe, roles.text = roles.describe or roles.text, []

    def free() -> list[int]:
        taken = {*ignored, *roles.used()}
        named = (c for c, name in enumerate(table.names) if not _ROW_COUNTER.fullmatch(name))
        return [column for column in named if column not in taken]

    finds_categories = source.columns is None and source.categories is None
    if finds_categories:  # a data frame can say so of a column of numbers
        marked = (c for c in free() if pa.types.is_dictionary(table.columns[c].type))
        roles.categories = [column for column in marked if holds_categories(table, column)]
    if source.columns is None:
        roles.features = list(filter(numbers.is_numeric, free()))
    # A model that learned from a file of vectors takes them from a column too.
    if source.vectors is None and (not for_training or (source.columns is None and not roles.text)):
        roles.vectors = [column for column in free() if holds_vectors(table, column)]
    if finds_categories:
        alike = (column for column in free() if holds_categories(table, column))
        usable = [column for column in alike if not _came_with_label(table, column, roles)]
        roles.categories = sorted(roles.categories + usable)
    if not roles.text and not roles.describe:
        prose = [column for column in free() if _holds_prose(table, column)]
        # A file often has more columns than its user wants to learn from; a frame was chosen.
        wanted = not roles.features or (table.path == IN_MEMORY and source.columns is None)
        if source.text is None and wanted and not (has_vectors or roles.vectors):
            roles.text = prose
        elif source.describe is None:
            roles.describe = prose
    return roles


def describe_columns(table: Table, roles: Roles) -> list[str]:
    """Say what was read, and return the names of the columns that were left out."""
    runtime.say(f"Read {table.path.name}: {len(table):,} row{'s' * (len(table) > 1)}.")
    if roles.id is None:
        runtime.say("  id: none, so rows are numbered from 0")
    for role, columns in roles.by_name().items():
        if columns:
            title = "text, for key words alone" if role == "describe" else role
            runtime.say(f"  {title}: {listed([table.names[column] for column in columns])}")
    used = set(roles.used())
    left_out = [name for column, name in enumerate(table.names) if name and column not in used]
    if left_out or table.notes:
        runtime.say(f"  left out: {listed(table.notes + left_out)}")
    return left_out


def advise(table: Table, roles: Roles) -> None:
    """Point to the setting that would make better use of a column."""
    used = set(roles.used())
    for column, name in enumerate(table.names):
        if column not in used and holds_vectors(table, column):
            runtime.say(f"  To learn from the vectors in {name!r}, name it in dataset.vectors.")
        elif column not in used and not roles.text + roles.describe and _holds_prose(table, column):
            runtime.say(f"  For key words from {name!r}, name it in dataset.describe.")
    kinds = [table.names[c] for c in roles.text if holds_categories(table, c)]
    if kinds and len(roles.text) > 1:
        runtime.say(
            f"  Columns of text are joined. To keep {listed(kinds)} apart, move them from "
            "dataset.text to dataset.categories."
        )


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


def _came_with_label(table: Table, column: int, roles: Roles) -> bool:
    """Whether all unlabelled rows lack it, as they would a subclass or a reviewer's name."""
    if roles.label is None:
        return False
    unlabelled = table.text(column).filter(pc.equal(table.text(roles.label), ""))
    return bool(pc.all(pc.equal(unlabelled, "")).as_py())


def _holds_prose(table: Table, column: int) -> bool:
    """Whether most of the first filled cells have several words."""

    def is_prose(cell: str) -> bool:
        worded = [run for run in runs(cell) if run[0].isalpha()]
        return any(map(is_unspaced, worded)) or (len(cell.split()) > 1 and len(worded) > 1)

    if not table.is_text(column):
        return False
    cells = table.filled(column, _CELLS_TO_TELL).to_pylist()
    return len(set(cells)) > 1 and 2 * sum(map(is_prose, cells)) > len(cells)
