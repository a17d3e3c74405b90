"""The edge table: two columns of ids, and perhaps one of weights."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.edges import weighted
from srnc_exp.datasets.tables.kinds import is_named_id
from srnc_exp.datasets.tables.labels import WHOLE_NUMBER
from srnc_exp.datasets.tables.numbers import Numbers
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require

USUAL_ENDS = (("source", "target"), ("from", "to"), ("src", "dst"), ("start id", "end id"))
_USUAL_WEIGHTS = ("weight", "weights", "w", "strength", "similarity")
_TIMESTAMP = re.compile(r"1\d{9}(\d{3})?|[6-9]\d{8}")  # in seconds or milliseconds since 1970


@dataclass
class Links:
    table: Table
    source: str | None
    target: str | None
    weight: str | None
    directed: bool
    decimal: str | None
    marks: dict[str, str] = field(default_factory=dict)  # as in `Numbers`; reading adds to them

    def __post_init__(self) -> None:
        require(
            len(self.table.names) >= 2,
            f"{self.table.path} needs two columns of ids, parted by commas, tabs or spaces.",
        )

    def share_among(self, ids: pa.Array) -> float:
        """How many of the edges' different ends are among the `ids`."""
        ends = self._named_ends(self.table) or self._other_columns(self.table)
        return sorted([0, 0, *(_share_among(self.table, column, ids) for column in ends)])[-2]

    def adjacency(self, ids: np.ndarray) -> sp.csr_array:
        """Edges among `ids`. If an id is there twice, the edge is its first's."""
        table, known = self.table, pa.array(ids, pa.string())
        first = pa.array([re.sub(WHOLE_NUMBER, r"\1", name) for name in table.names[:3] if name])
        is_bare = table.header_row and not self._named_ends(table)
        if is_bare and (_places(first.cast(pa.string()), known) >= 0).any():
            table = table.without_header()
        ends, weight = self._ends(table, known), self._weight(table)
        is_third_free = not table.header_row and len(table.names) == 3 and 2 not in ends
        if weight is None and is_third_free and table is not self.table:
            weight = None if all(map(_TIMESTAMP.fullmatch, table.first_values(2))) else 2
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

    def _weight(self, table: Table) -> int | None:
        return table.column(self.weight, "weight") if self.weight else table.find(*_USUAL_WEIGHTS)

    def _other_columns(self, table: Table) -> list[int]:
        weight = table.find(self.weight or "weight")
        return [column for column, name in enumerate(table.names) if name and column != weight]

    def _named_ends(self, table: Table) -> list[int]:
        """Columns of a file without a header go by their numbers, which its first row may hold."""
        pairs = [(self.source, self.target)] if self.source and self.target else USUAL_ENDS
        for names in pairs:
            ends = [column for column in map(table.find, names) if column is not None]
            if len(ends) == 2 and not (table.header_row and all(map(str.isdecimal, names))):
                table.require_distinct_names(ends)
                return ends
        return []

    def _ends(self, table: Table, known: pa.Array) -> list[int]:
        """By their names, or else the two columns of ids that are no edge's own id or type."""
        if self.source and self.target:
            return [table.column(self.source, "source"), table.column(self.target, "target")]
        if ends := self._named_ends(table):
            return ends
        columns = [c for c in self._other_columns(table) if c != self._weight(table)]
        require(len(columns) >= 2, f"{table.path} needs two columns of ids with a name each.")
        ends = [column for column in columns if _share_among(table, column, known) >= 0.5]
        counts = {column: len(pc.unique(table.text(column))) for column in ends}
        is_numbered = counts.get(0) == len(table)
        if len(ends) <= 2 or not (table.header_row or is_numbered):
            return ends if len(ends) == 2 else columns[:2]
        ends = [c for c in ends if not (counts[c] == len(table) and is_named_id(table.names[c]))]
        if len(ends) > 2:
            ends = [c for c in ends if counts[c] > min(max(counts[c] for c in ends) / 4, 50)]
        require(
            len(ends) == 2,
            f"In {table.path}, the columns {listed([table.names[c] for c in counts])} all hold "
            "ids of nodes. Name the ends of an edge with dataset.source and dataset.target.",
        )
        return ends

    def _describe(
        self, table: Table, ends: list[int], weight: int | None, adjacency: sp.csr_array
    ) -> None:
        names = [f"column {name}" if name.isdecimal() else name for name in table.names]
        count = adjacency.nnz if self.directed else adjacency.nnz // 2
        runtime.say(
            f"Read {table.path.name}: {count:,} {'' if self.directed else 'un'}directed edges from "
            f"{names[ends[0]]} to {names[ends[1]]}, "
            + ("without weights." if weight is None else f"weighted by {names[weight]}.")
        )
        unused = [name for c, name in enumerate(names) if name and c not in (*ends, weight)]
        left_out = [*table.notes, *unused]
        if count < len(table):
            left_out.append(f"{len(table) - count:,} repeats, self-loops or edges of weight 0")
        if left_out:
            runtime.say(f"  left out: {listed(left_out)}")


def _places(cells: pa.Array, known: pa.Array) -> np.ndarray:
    found = pc.index_in(cells, known)
    if found.null_count:  # 300.0 is 300
        whole = [pc.replace_substring_regex(ids, WHOLE_NUMBER, r"\1") for ids in (cells, known)]
        found = pc.coalesce(found, pc.index_in(*whole))
    return found.fill_null(-1).to_numpy()


def _share_among(table: Table, column: int, known: pa.Array) -> float:
    if not len(table) or pa.types.is_nested(table.columns[column].type):
        return 0
    return float((_places(pc.unique(table.text(column)), known) >= 0).mean())


def _positions(table: Table, column: int, known: pa.Array) -> np.ndarray:
    positions = _places(table.text(column), known)
    table.refuse(
        positions < 0,
        column,
        "{cell} is no node's id. Remove the edge, or check dataset.id, dataset.source and "
        "dataset.target.",
    )
    return positions
