"""Which column holds a table's ids, where no setting says so."""

import numpy as np
import pyarrow as pa

from srnc_exp.datasets.tables.kinds import could_be_ids
from srnc_exp.datasets.tables.links import Links
from srnc_exp.datasets.tables.roles import USUAL_NAMES
from srnc_exp.datasets.tables.table import Table, listed
from srnc_exp.errors import require


def id_candidates(table: Table, barred: list[str]) -> dict[str, pa.Array]:
    columns = set(range(len(table.names))) - set(map(table.find, barred))
    usable = (c for c in sorted(columns) if table.names[c] and could_be_ids(table, c))
    return {table.names[column]: table.text(column).combine_chunks() for column in usable}


def id_of_edges(table: Table, candidates: dict[str, pa.Array], links: Links) -> str | None:
    """The column that holds most of the edges' ends. None: the usual one, or the row numbers."""
    usual = table.find(*USUAL_NAMES["id"])
    plain = pa.array(np.arange(len(table))).cast(pa.string())
    plain = plain if usual is None else table.text(usual).combine_chunks()
    others = {name: ids for name, ids in candidates.items() if not ids.equals(plain)}
    if not others or ((least := links.share_among(plain)) == 1 and usual is not None):
        return None
    shares = {name: links.share_among(ids) for name, ids in others.items()}
    best = [name for name in shares if shares[name] == max(least, 0.5, *shares.values())]
    require(
        all(others[name].equals(others[best[0]]) for name in best),
        f"In {table.path}, the columns {listed(best)} each hold the ids in {links.table.path.name}"
        ". Name the right one with dataset.id.",
    )
    return best[0] if best else None
