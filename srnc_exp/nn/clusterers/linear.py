"""Modularity clustering by one linear layer, on features that are spread far along the edges.

It has too few weights to memorise a label's neighbourhood, so it generalises where a GCN does not.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, one_hot

from srnc_exp import runtime
from srnc_exp.nn.clusterers.base import Clusterer
from srnc_exp.nn.clusterers.dmon import Modularity, pretraining_loss
from srnc_exp.nn.ops.classes import softmax
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Schedule, train
from srnc_exp.numerics.diffusion import affordable_steps, normalised, page_rank
from srnc_exp.numerics.embedding import MOST_ROWS, Embedding
from srnc_exp.numerics.scaling import reciprocal
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Task

_GAIN = 10.0  # on the unit inputs, so that the classifier's learning rate suits this layer too
_FIRST_WEIGHTS = 0.01
_COLUMNS_AT_ONCE = 32  # bounds the memory of spreading
# A graph's inputs, beside the axes that gave them. It outlives the networks that episodes restore.
_inputs: WeakKeyDictionary[Graph, tuple[np.ndarray, Tensor]] = WeakKeyDictionary()


class LinearClusterer(Clusterer, Fitted):
    """Reads `hidden` principal components, after `hops` steps of personalised PageRank."""

    head: nn.Linear
    can_sample = True

    def __init__(
        self,
        num_features: int,
        num_clusters: int,
        hidden: int = 128,
        hops: int = 20,
        restart: float = 0.05,
        penalty: float = 1.3,
        dropout: float = 0.0,
        collapse_weight: float = 1.0,
        epochs: int = 60,
        learning_rate: float = 0.01,
        weight_decay: float = 0.01,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden)
        require_count(0, hops=hops)
        require_rate(dropout=dropout, restart=restart)
        require_weight(collapse_weight=collapse_weight, penalty=penalty)
        self.embedding, self.embedding_size = Embedding(hidden), hidden
        self._set_weights(torch.zeros(num_clusters, hidden))
        self.hops, self.restart = hops, restart
        self.penalty, self._matched_share = penalty, 1.0
        self.dropout, self.collapse_weight = dropout, collapse_weight
        self.schedule = Schedule(epochs, None, learning_rate, weight_decay)

    def start(self, task: Task) -> None:
        """Clusters found without labels are seldom the classes, so each starts from a class's
        mean, unless there are more clusters than classes."""
        generator = runtime.generator("cluster inputs")
        some = generator.permutation(len(task.train))[:MOST_ROWS]
        nodes, labels = task.train.nodes[some], task.train.labels[some]
        self.embedding.fit(task.target.features, task.source.features[nodes], labels, generator)
        self.hops = affordable_steps(task.target.edges, self.hops)
        count, width = self.head.out_features, self.embedding.axes_.shape[1]
        self._matched_share = task.num_trained / count
        if count > task.num_trained:
            self._set_weights(_FIRST_WEIGHTS * torch.randn(count, width))
            self.pretrain(task.target)
        else:
            sums = one_hot(tensor(labels), count).T.float() @ self.prepare(task.source, nodes)
            self._set_weights(_FIRST_WEIGHTS * normalize(sums))

    def pretrain(self, graph: Graph) -> None:
        loss = pretraining_loss(self, graph, self.collapse_weight)
        train(self, loss, self.schedule, stage="clusters")

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Tensor:
        if graph not in _inputs or _inputs[graph][0] is not self.embedding.axes_:
            _inputs[graph] = self.embedding.axes_, tensor(self._spread(graph))
        rows = _inputs[graph][1]
        return rows if nodes is None else rows[tensor(nodes)]

    def embed(self, inputs: Tensor) -> Tensor:
        return dropout(inputs, self.dropout, self.training)

    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        modularity = Modularity(graph.edges)
        return lambda logits: -modularity(softmax(logits))

    def regulariser(self) -> Tensor | float:
        """It keeps labels from being memorised, so it is weaker where few clusters have any."""
        return self.penalty * self._matched_share * self.head.weight.square().sum(dim=1).mean()

    def state(self) -> dict[str, Any]:
        weights = self.head.weight.detach().cpu().numpy().copy()
        return {
            "embedding": self.embedding.state(),
            "weights": weights,
            "matched": self._matched_share,
            "hops": self.hops,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.embedding.restore(state["embedding"])
        self._set_weights(torch.tensor(state["weights"]))
        self._matched_share, self.hops = state["matched"], state["hops"]

    def _set_weights(self, weights: Tensor) -> None:
        """The features may have fewer components than `hidden`, so the layer is made anew."""
        self.head = nn.Linear(weights.shape[1], len(weights), bias=False, device="meta")
        self.head.weight = nn.Parameter(weights.to(runtime.current().device))

    def _spread(self, graph: Graph) -> np.ndarray:
        points = np.empty((len(graph), self.embedding.axes_.shape[1]), np.float32)
        for start in range(0, len(graph), MOST_ROWS):
            rows = slice(start, start + MOST_ROWS)
            points[rows] = self.embedding.transform(graph.features[rows])
        step = normalised(graph.edges)
        for start in range(0, points.shape[1], _COLUMNS_AT_ONCE):
            columns = np.s_[:, start : start + _COLUMNS_AT_ONCE]
            points[columns] = page_rank(step, points[columns].copy(), self.restart, self.hops)
        points *= _GAIN * reciprocal(np.sqrt(np.einsum("ij,ij->i", points, points)))[:, None]
        return points
