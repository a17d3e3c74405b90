"""The k-nearest-neighbour graph of the features."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.graphs.extending import NONE, extended, memory_of
from srnc_exp.graphs.none import NoGraph
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.settings import given, require_choice, require_count
from srnc_exp.store.cache import cached
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Boosted, Graph, Matrix, Task

MAX_NEIGHBOURS = 500
_FEW_COLUMNS = 16  # below this, direction alone says too little about a row


@dataclass(eq=False)
class KnnGraph(TaskStep):
    k: int = 10
    symmetric: bool = True
    metric: str = "auto"
    exact_up_to: int = 30_000
    most_rows: int | None = field(default=None, kw_only=True)
    skipped_: bool = field(default=False, init=False)
    memory_: dict[str, Any] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        require(
            isinstance(self.k, int) and 1 <= self.k <= MAX_NEIGHBOURS,
            f"graph.k must be a whole number from 1 to {MAX_NEIGHBOURS}, not {self.k!r}.",
        )
        require_choice(("auto", "cosine", "euclidean"), "graph", metric=self.metric)
        require_count(0, "graph", **given(most_rows=self.most_rows))

    def fit(self, task: Task) -> None:
        if self.most_rows is not None and len(task.source) > self.most_rows:
            self.skipped_ = True
            runtime.say(
                f"No kNN graph is built for more than {self.most_rows:,} rows. "
                "graph.most_rows=null builds it."
            )

    def transform(self, graph: Graph) -> Graph:
        if self.skipped_:
            return NoGraph().transform(graph)
        neighbours = self.neighbours(graph.descriptors)
        receivers, ranks = np.nonzero(neighbours != NONE)
        ends = (receivers.astype(np.int32), neighbours[receivers, ranks])
        adjacency = sp.csr_array((np.ones(len(ranks), np.float32), ends), (len(graph), len(graph)))
        return replace(
            graph, adjacency=adjacency.maximum(adjacency.T) if self.symmetric else adjacency
        )

    def remember(self, graph: Graph) -> None:
        """Keep this graph's neighbours, so that a saved model searches only for added rows."""
        if not self.skipped_ and graph.boosted is None and len(graph) > self.k:
            found = self.neighbours(graph.features)
            self.memory_ = memory_of(graph.features, found, self._by_cosine(graph.features))

    def _by_cosine(self, features: Matrix | Boosted) -> bool:
        few_columns = isinstance(features, np.ndarray) and features.shape[1] < _FEW_COLUMNS
        return self.metric == "cosine" or (self.metric == "auto" and not few_columns)

    def neighbours(self, features: Matrix | Boosted) -> np.ndarray:
        """Rows × k row numbers, nearest first, padded with NONE."""
        cosine, memory = self._by_cosine(features), self.memory_
        if memory and (found := extended(memory, features, cosine)) is not None:
            return found
        from srnc_exp.graphs.neighbours import (  # here, since it imports torch
            approximate_neighbours,
            boosted_neighbours,
            exact_neighbours,
            spread_over_copies,
        )

        exact = features.shape[0] <= self.exact_up_to
        k = min(self.k, features.shape[0] - 1)

        def search() -> np.ndarray:
            if isinstance(features, Boosted):  # its rows have unit length, so the metrics agree
                return spread_over_copies(boosted_neighbours(features, k, exact), features.left)
            find = exact_neighbours if exact else approximate_neighbours
            found = find(unit_rows(features) if cosine else features, k, cosine)
            return spread_over_copies(found, features)

        rows = vars(features) if isinstance(features, Boosted) else features
        return cached("knn", [rows, k, cosine, exact], search)
