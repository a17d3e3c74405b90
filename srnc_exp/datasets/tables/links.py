"""The edge table: two columns of ids, and perhaps one of weights."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.tables.labels import WHOLE_NUMBER
from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.datasets.tables.reading import read_table
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require

MAX_EDGES = 125_000_000
_USUAL_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"))
_USUAL_WEIGHTS = ("weight", "weights", "w", "strength", "similarity")


@dataclass(frozen=True)
class EdgeFile:
    path: Path
    source: str | None
    target: str | None
    weight: str | None
    directed: bool
    encoding: str
    decimal: str | None
    marks: dict[str, str] = field(default_factory=dict)  # as in `Numbers`; reading adds to them

    def adjacency(self, ids: np.ndarray) -> sp.csr_array:
        """Edges among `ids`. If an id is there twice, the edge is its first's."""
        known = pa.array(ids, pa.string())
        usual = pa.array([*sum(_USUAL_ENDS, ()), "weight"])
        expected = usual.filter(pc.invert(pc.is_in(usual, known))).to_pylist()
        expected += filter(None, [self.source, self.target, self.weight])
        table = read_table(self.path, expected, MAX_EDGES, self.encoding)
        require(
            len(table.names) >= 2,
            f"{self.path} needs two columns of ids, parted by commas, tabs or semicolons.",
        )
        table, ends, weight = self._roles(table, known)
        table.require_distinct_names()
        senders, receivers = (_positions(table, column, known) for column in ends)
        weights = np.ones(len(table))
        if weight is not None:
            numbers = Numbers(table, self.decimal, self.marks)
            weights = numbers.read(weight)
            self.marks.update(numbers.marks)
            table.refuse(~(weights >= 0), weight, "{cell} is not a weight, a number from 0 up.")
        adjacency = weighted(senders, receivers, weights, len(ids), self.directed)
        self._describe(table, ends, weight, adjacency)
        return adjacency

    def _roles(self, table: Table, known: pa.Array) -> tuple[Table, list[int], int | None]:
        weight = table.column(self.weight, "weight") if self.weight else table.find(*_USUAL_WEIGHTS)
        if self.source and self.target:
            ends = [table.column(self.source, "source"), table.column(self.target, "target")]
            return table, ends, weight
        for names in _USUAL_ENDS:
            ends = [column for column in map(table.find, names) if column is not None]
            if len(ends) == 2:
                return table, ends, weight
        ends = [column for column, name in enumerate(table.names) if name and column != weight][:2]
        require(len(ends) == 2, f"{self.path} needs two columns of ids with a name each.")
        first = [table.names[column] for column in ends]
        first_cells = pa.array(first + [re.sub(WHOLE_NUMBER, r"\1", name) for name in first])
        if table.header_row and pc.any(pc.is_in(first_cells, known)).as_py():
            return _with_header_as_row(table)
        return table, ends, weight

    def _describe(
        self, table: Table, ends: list[int], weight: int | None, adjacency: sp.csr_array
    ) -> None:
        names = [name or f"column {column + 1}" for column, name in enumerate(table.names)]
        count = adjacency.nnz if self.directed else adjacency.nnz // 2
        runtime.say(
            f"Read {self.path.name}: {count:,} {'' if self.directed else 'un'}directed edges from "
            f"{names[ends[0]]} to {names[ends[1]]}, "
            + ("without weights." if weight is None else f"weighted by {names[weight]}.")
        )
        unused = [name for c, name in enumerate(table.names) if name and c not in (*ends, weight)]
        left_out = [*table.notes, *unused]
        if count < len(table):
            left_out.append(f"{len(table) - count:,} repeats, self-loops or edges of weight 0")
        if left_out:
            runtime.say(f"  left out: {listed(left_out)}")


def _positions(table: Table, column: int, known: pa.Array) -> np.ndarray:
    cells = table.text(column)
    found = pc.index_in(cells, known)
    if found.null_count:  # 300.0 is 300
        whole = [pc.replace_substring_regex(ids, WHOLE_NUMBER, r"\1") for ids in (cells, known)]
        found = pc.coalesce(found, pc.index_in(*whole))
    positions = found.fill_null(-1).to_numpy()
    table.refuse(
        positions < 0,
        column,
        "{cell} is no node's id. Remove the edge, or check dataset.id, dataset.source and "
        "dataset.target.",
    )
    return positions


def _with_header_as_row(table: Table) -> tuple[Table, list[int], int | None]:
    """For a file that has no header: its first row holds ids."""
    columns = [
        pa.chunked_array([[name], *table.text(column).chunks], pa.string())
        for column, name in enumerate(table.names)
    ]
    row_numbers = np.r_[table.header_row, table.row_numbers]
    whole = Table(table.path, [""] * len(columns), columns, row_numbers, table.delimiter)
    return whole, [0, 1], 2 if len(columns) == 3 else None


def weighted(
    senders: np.ndarray, receivers: np.ndarray, weights: np.ndarray, num_nodes: int, directed: bool
) -> sp.csr_array:
    """An adjacency matrix without self-loops. Of an edge's repeats, the heaviest counts."""
    keys = receivers.astype(np.int64) * num_nodes + senders
    order = np.lexsort((-weights, keys))
    kept = order[np.diff(keys[order], prepend=-1) != 0]
    kept = kept[(senders[kept] != receivers[kept]) & (weights[kept] > 0)]
    ends = (receivers[kept].astype(np.int32), senders[kept].astype(np.int32))
    adjacency = sp.csr_array((weights[kept].astype(np.float32), ends), (num_nodes, num_nodes))
    return adjacency if directed else adjacency.maximum(adjacency.T)
