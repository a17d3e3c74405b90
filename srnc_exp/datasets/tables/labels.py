"""Ids, classes and the split of a node table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from srnc_exp import runtime
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import UsageError, require
from srnc_exp.task import UNLABELLED, Split

MAX_CLASSES = 1000
_FEWEST_NAMES = 20
WHOLE_NUMBER = r"^(-?\d+)\.0$"  # as pandas writes one in a column that has an empty cell
_FLOAT = re.compile(r"-?\d{1,9}(\.\d+|(\.\d+)?e[+-]\d\d)", re.IGNORECASE)
# How programs and people write that a row has no label.
_NO_LABEL = ("na", "n/a", "#n/a", "<na>", "nan", "null", "?", "-", "unlabelled", "unlabeled")
_SETS = {
    "train": ("train", "training"),
    "val": ("val", "valid", "validation", "dev"),
    "test": ("test", "testing"),
}


def read_ids(table: Table, column: int) -> np.ndarray:
    values, positions = table.distinct(column)
    ids = np.array(values, object)[positions]
    table.refuse(ids == "", column, "the id is empty. Give each row its own.")
    repeated = np.ones(len(ids), bool)
    first_rows = np.unique(positions, return_index=True)[1]
    repeated[first_rows] = False
    if repeated.any():
        first = table.row_numbers[first_rows[positions[repeated.argmax()]]]
        table.refuse(repeated, column, f"{{cell}} is also the id of row {first}. Ids must differ.")
    floats = pc.match_substring_regex(table.text(column), WHOLE_NUMBER).to_numpy()
    if floats.any() and (twice := {node[:-2] for node in ids[floats]}.intersection(values)):
        rows = table.row_numbers[np.isin(ids, [min(twice), f"{min(twice)}.0"])]
        runtime.warn(
            "like_ids",
            f"In {table.path.name}, the ids of rows {rows[0]} and {rows[1]} differ only by a final "
            ".0, and count as two. If they are one row, remove the repeat.",
        )
    return ids


def require_classes(table: Table, column: int) -> None:
    """Refuse a column of names, which is what Gephi and GML call the label."""
    if len(pc.unique(table.text(column))) <= max(len(table) / 2, _FEWEST_NAMES):
        return
    plain = (c for c, cells in enumerate(table.columns) if not pa.types.is_nested(cells.type))
    counts = {table.names[c]: len(pc.unique(table.text(c))) for c in plain}
    likely = [name for name, count in counts.items() if 1 < count <= len(table) / 4]
    raise UsageError(
        f"In {table.path}, most rows have a value of their own in column {table.names[column]!r}, "
        "so it holds names and no classes. Name the column of classes with dataset.label"
        + (f", such as {listed(likely)}." if likely else ".")
    )


def read_labels(
    table: Table, column: int, merge_labels: bool | None, unlabelled: Sequence[str] = ()
) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's class, and the names. Their order depends on no row: 2 before 10, a before b."""
    values, positions = table.distinct(column)
    require(
        sum(map(bool, values)) <= MAX_CLASSES,
        f"{table.path}, column {table.names[column]!r} has {len(values):,} different labels, past "
        f"the limit of {MAX_CLASSES:,}. Is it the right column for dataset.label?",
    )
    absent = set(map(plain_spelling, unlabelled))
    values = [unicodedata.normalize("NFC", v) * (plain_spelling(v) not in absent) for v in values]
    if merge_labels is None and all(_as_integer(value) != value for value in values if value):
        values = list(map(_as_integer, values))
    if merge_labels:
        values = [plain_spelling(value) for value in values]
    elif merge_labels is None:
        spellings: dict[str, str] = {}
        for position, value in enumerate(values):
            if (other := spellings.setdefault(plain_spelling(value), value)) != value:
                table.refuse(
                    positions == position,
                    column,
                    f"{{cell}} is much like the label {other!r}. Add dataset.merge_labels=true "
                    "for one class, or dataset.merge_labels=false for two.",
                )
    names = sorted(set(filter(None, values)), key=_natural_order)
    classes = {name: label for label, name in enumerate(names)}
    labels = np.array([classes.get(value, UNLABELLED) for value in values], np.int64)
    return labels[positions], tuple(names)


def placeholders_in(table: Table, column: int) -> list[str]:
    """The labels that mean no label, unless the user says otherwise."""
    values = {value: plain_spelling(value) for value in table.distinct(column)[0] if value}
    # Beside 0 and 1 alone, -1 may be the negative class. None may be a grade, such as of severity.
    is_signed = set(values.values()) <= {"-1", "0", "1", "+1"}
    meant = _NO_LABEL if is_signed else (*_NO_LABEL, "-1")
    if found := [value for value, plain in values.items() if plain in meant]:
        runtime.warn(
            "placeholder_label",
            f"Rows labelled {listed(list(map(repr, found)))} are read as having no label. If that "
            'is a class, add "dataset.unlabelled=[]".',
        )
    elif unclear := [value for value, plain in values.items() if plain in ("-1", "none")]:
        runtime.warn(
            "placeholder_label",
            f"The label {unclear[0]!r} is read as a class. If it means no label, add "
            f'"dataset.unlabelled=[{unclear[0]!r}]". If it is a class, "dataset.unlabelled=[]" '
            "ends this warning.",
        )
    return found


def warn_of_several_labels(names: tuple[str, ...]) -> None:
    parts = {name: _parts(name) for name in names}
    alone = {part for found in parts.values() if len(found) == 1 for part in found}
    spellings = Counter(parts.values())
    several = [n for n, p in parts.items() if len(p) > 1 and (p <= alone or spellings[p] > 1)]
    if several:
        runtime.warn(
            "several_labels",
            f"Some cells seem to hold several labels: {listed(list(map(repr, several)))}. A row "
            "has one class, so each such list is read as a class of its own. Keep one label in a "
            "cell, or leave it empty.",
        )


def read_split(table: Table, column: int) -> Split:
    values, positions = table.distinct(column)
    cells = np.array([value.lower() for value in values], object)
    sets = [np.isin(cells, spellings)[positions] for spellings in _SETS.values()]
    table.refuse(
        ~np.any(sets, axis=0) & (cells != "")[positions],
        column,
        "{cell} is not train, val, test or empty. Correct it, or put the column in dataset.ignore.",
    )
    return Split(*map(np.flatnonzero, sets))


def plain_spelling(label: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", label).lower().split())
    return _as_integer(plain.rstrip(".") or plain)


def _as_integer(label: str) -> str:
    """1 for 1.0 and 1.0e+00, as pandas and NumPy may write it."""
    is_whole = _FLOAT.fullmatch(label) and float(label).is_integer()
    return str(int(float(label))) if is_whole else label


def _parts(label: str) -> frozenset[str]:
    parts = (part.strip("[](){}'\" ") for part in re.split(r"[;,|/+&\n、，；]|' '", label))
    return frozenset(filter(None, map(plain_spelling, parts)))


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
