"""The k-nearest-neighbour graph of the features."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from srnc_exp.errors import require
from srnc_exp.graphs.neighbours import (
    NONE,
    approximate_neighbours,
    boosted_neighbours,
    exact_neighbours,
)
from srnc_exp.nn.scaling import unit_rows
from srnc_exp.store.cache import cached
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Boosted, Graph, Matrix

MAX_NEIGHBOURS = 500
_FEW_COLUMNS = 16  # below this, direction alone says too little about a row


@dataclass(eq=False)
class KnnGraph(TaskStep):
    k: int = 10
    symmetric: bool = True
    metric: str = "auto"
    exact_up_to: int = 30_000

    def __post_init__(self) -> None:
        require(
            isinstance(self.k, int) and 1 <= self.k <= MAX_NEIGHBOURS,
            f"graph.k must be a whole number from 1 to {MAX_NEIGHBOURS}, not {self.k!r}.",
        )
        require(
            self.metric in ("auto", "cosine", "euclidean"),
            f"graph.metric must be auto, cosine or euclidean, not {self.metric!r}.",
        )

    def transform(self, graph: Graph) -> Graph:
        neighbours = self.neighbours(graph.descriptors)
        receivers, ranks = np.nonzero(neighbours != NONE)
        ends = (receivers.astype(np.int32), neighbours[receivers, ranks])
        adjacency = sp.csr_array((np.ones(len(ranks), np.float32), ends), (len(graph), len(graph)))
        return replace(
            graph, adjacency=adjacency.maximum(adjacency.T) if self.symmetric else adjacency
        )

    def neighbours(self, features: Matrix | Boosted) -> np.ndarray:
        """Rows × k row numbers, nearest first, padded with NONE."""
        few_columns = isinstance(features, np.ndarray) and features.shape[1] < _FEW_COLUMNS
        cosine = self.metric == "cosine" or (self.metric == "auto" and not few_columns)
        exact = features.shape[0] <= self.exact_up_to
        k = min(self.k, features.shape[0] - 1)
        if isinstance(features, Boosted):  # its rows have unit length, so the metrics agree
            inputs = [features.left, features.reference, k, exact]
            return cached("knn", inputs, lambda: boosted_neighbours(features, k, exact))

        def search() -> np.ndarray:
            find = exact_neighbours if exact else approximate_neighbours
            return find(unit_rows(features) if cosine else features, k, cosine)

        return cached("knn", [features, k, cosine, exact], search)
