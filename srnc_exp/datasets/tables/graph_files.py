"""From a NetworkX graph, or a file that NetworkX reads, to a table of nodes and one of edges."""

import io
import re
import sys
import zlib
from pathlib import Path
from typing import Any
from xml.parsers import expat

import numpy as np

from srnc_exp.datasets.tables.frames import columns_of_records, typed_table
from srnc_exp.datasets.tables.limits import MAX_ROWS, opened, require_bytes, require_size
from srnc_exp.datasets.tables.reading import format_of
from srnc_exp.datasets.tables.table import Table, fold
from srnc_exp.errors import UsageError, require

MAX_BYTES = 200 * 10**6  # NetworkX needs about thirty times a file's size in memory
_DRAWING = {"r", "g", "b", "x", "y", "size"}  # as Gephi adds them. Colours often show the class.


def is_networkx(data: Any) -> bool:
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(data, networkx.Graph)


def read_graph(path: Path, encoding: str) -> Any:
    import networkx as nx

    kind = format_of(path)
    require(
        kind in (".graphml", ".gml", ".gexf"),
        f"dataset.graph takes a .graphml, .gml, .gexf or .mat file, and {path} is none. Name "
        "tables with dataset.nodes and dataset.edges.",
    )
    try:
        with opened(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
        require_bytes(path, len(content), MAX_BYTES)
        if kind == ".gml":
            return _from_gml(content.decode(encoding))
        _require_no_entities(path, content)
        return (nx.read_gexf if kind == ".gexf" else nx.read_graphml)(io.BytesIO(content))
    except UsageError:
        raise
    except (
        *(nx.NetworkXException, expat.ExpatError, zlib.error, RecursionError, OSError, EOFError),
        *(ValueError, LookupError, TypeError, AttributeError, SyntaxError),
    ) as error:
        raise UsageError(f"Cannot read {path} as {kind[1:].upper()}: {error}") from None


def tables_of(graph: Any, path: Path, directed: bool) -> tuple[Table, Table]:
    """The nodes' keys are the column `id`, in place of any attribute of that name."""
    require(len(graph), f"{path} has no nodes.")
    defaults = graph.graph.get("node_default") or {}
    records = [defaults | attributes for _, attributes in graph.nodes(data=True)]
    names = {str(name) for record in records for name in record}
    require_size(path, len(records), len(names), MAX_ROWS)
    dropped = {"id"} | (_DRAWING if names >= _DRAWING else set())
    columns = [
        (name, [cell.tolist() if hasattr(cell, "tolist") else cell for cell in cells])
        for name, cells in columns_of_records(records, path)
        if fold(str(name)) not in dropped
    ]
    ids = list(map(str, graph))
    nodes = typed_table(path, [("id", ids), *columns], np.arange(1, len(ids) + 1))

    pairs = list((graph.to_directed(as_view=True) if directed else graph).edges.data())
    usual = {"weight": 1} if any("weight" in pair[2] for pair in pairs) else {}
    usual |= graph.graph.get("edge_default") or {}
    records = [usual | own | {"source": str(u), "target": str(v)} for u, v, own in pairs]
    columns = columns_of_records(records, path) or [("source", []), ("target", [])]
    return nodes, typed_table(path, columns, np.arange(1, len(pairs) + 1))


def _from_gml(text: str) -> Any:
    import networkx as nx

    # Published files repeat edges without saying so, which NetworkX refuses.
    if not re.search(r"^\s*multigraph\s", text, re.MULTILINE):
        text = re.sub(r"^\s*graph\s*\[", "graph [ multigraph 1 ", text, count=1, flags=re.MULTILINE)
    graph = nx.parse_gml(text, label=None)
    names = nx.get_node_attributes(graph, "label")
    if len(set(map(str, names.values()))) < len(graph):
        return graph
    for node in graph:  # in GML, labels that all differ are the nodes' names
        del graph.nodes[node]["label"]
    return nx.relabel_nodes(graph, names)


def _require_no_entities(path: Path, content: bytes) -> None:
    """An entity can swell a small file without bound, or name another file."""

    def refuse(*_: Any) -> None:
        raise UsageError(f"{path} declares an XML entity, which is not read. Remove its DOCTYPE.")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    parser.Parse(content, True)
