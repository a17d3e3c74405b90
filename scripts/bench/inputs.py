"""Made-up graphs and tables. Each is written once, below `cache_dir/bench/`."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from pyarrow.csv import write_csv

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.store.storage import replacing
from srnc_exp.task import Dataset, Split

_LARGE_TABLE = Path(__file__).parents[2] / "examples/make_large_table.py"
_HOMOPHILY = 0.7


class GraphSize(NamedTuple):
    nodes: int
    edges: int
    features: int
    classes: int


GRAPHS = {
    "products": GraphSize(2_450_000, 62_000_000, 100, 47),
    "ten_million": GraphSize(10_000_000, 50_000_000, 64, 10),
}


def graph_file(name: str) -> Path:
    return _written(f"{name}.npz", lambda path: _write_graph(path, GRAPHS[name]))


def graph(name: str) -> Dataset:
    """As in ogbn-products, 8% of the nodes train and 1.6% validate."""
    size, parts = GRAPHS[name], np.load(graph_file(name))
    columns = parts["columns"]
    edges = sp.csr_array((np.ones(len(columns), np.float32), columns, parts["starts"]))
    split = Split(
        *np.split(np.arange(size.nodes), [size.nodes * 8 // 100, size.nodes * 96 // 1000])
    )
    names = tuple(map(str, range(size.classes)))
    return Dataset(name, parts["features"], parts["labels"], names, split, edges)


def large_table(rows: int, columns: int) -> Path:
    def write(path: Path) -> None:
        subprocess.run([sys.executable, _LARGE_TABLE, path, str(rows), str(columns)], check=True)

    return _written(f"table-{rows}-{columns}.csv", write)


def wide_table() -> tuple[Path, Path]:
    """2,300 rows of 8,000 mostly-zero columns in 8 classes, and links of mean degree 29."""
    rng, rows, columns = np.random.default_rng(0), 2300, 8000
    labels, links = _labels_and_links(rng, GraphSize(rows, rows * 29 // 2, columns, 8))
    odds = np.where(np.arange(columns) % 8 == labels[:, None], 0.03, 0.018)
    counts = (rng.random(odds.shape) < odds).astype(np.int8)
    nodes = {"label": labels} | {f"w{column}": counts[:, column] for column in range(columns)}
    edges = dict(zip(("source", "target"), links, strict=True))
    return (
        _written("wide.csv", lambda path: write_csv(pa.table(nodes), path)),
        _written("wide-edges.csv", lambda path: write_csv(pa.table(edges), path)),
    )


def _written(name: str, write: Callable[[Path], None]) -> Path:
    folder = runtime.current().cache_dir
    assert folder is not None
    if not (path := folder / "bench" / name).exists():
        with replacing(path) as scratch:
            write(scratch)
    return path


def _write_graph(path: Path, size: GraphSize) -> None:
    rng = np.random.default_rng(0)
    labels, links = _labels_and_links(rng, size)
    edges = undirected(*links, size.nodes)
    features = rng.standard_normal((size.nodes, size.features), np.float32)
    features += 0.1 * rng.standard_normal((size.classes, size.features), np.float32)[labels]
    with path.open("wb") as file:
        np.savez(file, features=features, labels=labels, columns=edges.indices, starts=edges.indptr)


def _labels_and_links(
    rng: np.random.Generator, size: GraphSize
) -> tuple[np.ndarray, tuple[np.ndarray, np.ndarray]]:
    """Degrees have a long tail, and neighbours lie anywhere in memory."""
    per_class = size.nodes // size.classes
    senders = rng.integers(size.nodes, size=size.edges, dtype=np.int32)
    classes = rng.integers(size.classes, size=size.edges, dtype=np.int32)
    np.copyto(
        classes, senders % size.classes, where=rng.random(size.edges, np.float32) < _HOMOPHILY
    )
    ranks = (rng.random(size.edges, np.float32) ** 2 * (per_class - 1)).astype(np.int32)
    place = rng.permutation(size.nodes).astype(np.int32)
    return np.argsort(place) % size.classes, (place[senders], place[ranks * size.classes + classes])
