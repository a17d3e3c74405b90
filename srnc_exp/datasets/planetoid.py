"""Cora, CiteSeer and PubMed (Sen et al., 2008), with the splits of Yang et al. (2016)."""

import collections
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import CachedSource, NamedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import NUM_VAL
from srnc_exp.task import Dataset, Split

NAMES = ("cora", "citeseer", "pubmed")
_PARTS = ("allx", "ally", "tx", "ty", "y", "graph", "test.index")


class Planetoid(NamedSource, CachedSource):
    names = NAMES

    def files(self) -> list[RemoteFile]:
        years = ["pubmed_years/node_time.npy"] if self.name == "pubmed" else []
        return [pinned(path) for path in [f"planetoid/ind.{self.name}.{p}" for p in _PARTS] + years]

    def parse(self, paths: list[Path]) -> Dataset:
        early_x, early_y, test_x, test_y, train_y, neighbours = map(unpickle, paths[:6])
        test = np.loadtxt(paths[6], dtype=np.int64)
        # CiteSeer's test numbers have gaps. As in PyG, those nodes get zero features and class 0.
        num_nodes = int(test.max()) + 1
        positions = np.r_[np.arange(len(early_y)), test]
        stacked = sp.vstack([early_x, test_x]).tocoo()
        cells = (positions[stacked.row].astype(np.int32), stacked.col)
        features = sp.csr_array((stacked.data, cells), (num_nodes, stacked.shape[1]), np.float32)
        features.eliminate_zeros()
        labels = np.zeros(num_nodes, np.int64)
        labels[positions] = np.vstack([early_y, test_y]).argmax(axis=1)
        links = np.array([(node, other) for node, others in neighbours.items() for other in others])
        num_train = len(train_y)
        return Dataset(
            self.name,
            features,
            labels,
            tuple(str(label) for label in range(train_y.shape[1])),
            Split(np.arange(num_train), np.arange(num_train, num_train + NUM_VAL), np.sort(test)),
            undirected(links[:, 0], links[:, 1], num_nodes),
            time=_pubmed_years(paths[7]) if self.name == "pubmed" else None,
        )


def _pubmed_years(path: Path) -> np.ndarray:
    steps = np.load(path).astype(np.int64)
    return 1964 + steps + (steps >= 8)  # the steps skip 1972


class _ArrayUnpickler(pickle.Unpickler):
    """Builds arrays and containers only: files in `data_dir` are checked against no sum."""

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            "csr_matrix": sp.csr_matrix,
            "defaultdict": collections.defaultdict,
            "dtype": np.dtype,
            "list": list,
            "ndarray": np.ndarray,
            "encode": str.encode,  # how Python 3 writes bytes under protocol 2
            "_reconstruct": np.zeros(0).__reduce__()[0],
        }
        if name not in allowed:
            raise pickle.UnpicklingError(f"{module}.{name} does not belong in a Planetoid file")
        return allowed[name]


def unpickle(path: Path) -> Any:
    with path.open("rb") as file:
        return _ArrayUnpickler(file, encoding="latin1").load()
