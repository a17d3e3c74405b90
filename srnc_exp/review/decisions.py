"""A person's decisions on single rows: a table of `node` and `label`, from the page or by hand."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from srnc_exp.datasets.tables.labels import MAX_CLASSES, plain_spelling
from srnc_exp.datasets.tables.limits import MAX_ROWS
from srnc_exp.datasets.tables.reading import read_table
from srnc_exp.datasets.tables.table import listed
from srnc_exp.errors import UsageError, require
from srnc_exp.store.predictions import as_typed
from srnc_exp.store.row_keys import positions_among, text_hashes

_NOTHING = "Nothing was applied."


@dataclass(frozen=True, eq=False)
class Decisions:
    """One entry for each node that the file names."""

    rows: np.ndarray  # of the run that was reviewed
    names: np.ndarray  # a class; "" keeps the row from getting its group's name
    groups: np.ndarray  # the group whose name it got, or -1 if a person chose it for this row


def read_decisions(path: Path, nodes: np.ndarray, run: str) -> Decisions:
    """`nodes` are the hashes of the run's ids."""
    require(path.is_file(), f"There is no file {path}.")
    table = read_table(path, ["node", "label"], MAX_ROWS, "utf-8-sig")
    node, label, group = table.find("node", "id"), table.find("label"), table.find("from group")
    if node is None or label is None:
        raise UsageError(f"{path} needs the columns node and label, and has {listed(table.names)}.")
    table.require_distinct_names([node, label])
    ids, names = ([*map(as_typed, table.text(c).to_pylist())] for c in (node, label))
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in names]
    rows, whole = (
        positions_among(nodes, text_hashes(own.removesuffix(end) for own in ids))
        for end in ("", ".0")  # which a spreadsheet may add
    )
    rows = np.where(rows < 0, whole, rows)
    table.refuse(rows < 0, node, f"{{cell}} is no node of {run}. {_NOTHING}")

    chosen: dict[int, int] = {}  # by row, its line of the file
    for line, (row, name) in enumerate(zip(rows.tolist(), names, strict=True)):
        first = chosen.setdefault(row, line)
        if not names[first]:
            chosen[row] = line
        elif name and plain_spelling(name) != plain_spelling(names[first]):
            raise UsageError(
                f"{path} gives node {ids[line]!r} two labels: {names[first]!r} in row "
                f"{table.row_numbers[first]}, and {name!r} in row {table.row_numbers[line]}. "
                f"{_NOTHING}"
            )
    require(len(set(names)) <= MAX_CLASSES, f"{path} has over {MAX_CLASSES:,} different labels.")
    numbers = [""] * len(table) if group is None else table.text(group).to_pylist()
    groups = np.array([int(n) if n.isdecimal() and len(n) < 10 else -1 for n in numbers], int)
    lines = [chosen[row] for row in sorted(chosen)]
    return Decisions(rows[lines], np.array(names, object)[lines], groups[lines])
