"""Modularity clustering after DMoN (Tsitsulin et al., 2020), with no nodes × nodes matrix."""

from collections.abc import Callable, Iterator
from dataclasses import astuple

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor, nn
from torch.nn.functional import selu

from srnc_exp.nn.backbone import Linear
from srnc_exp.nn.clusterer import Clusterer
from srnc_exp.nn.pretraining import pretrain_once
from srnc_exp.nn.propagation import FirstLayerInput, first_layer_input
from srnc_exp.nn.random import dropout
from srnc_exp.nn.settings import require_count, require_rate, require_weight
from srnc_exp.nn.sparse import SparseMatrix, tensor
from srnc_exp.nn.training import Schedule, train
from srnc_exp.task import Graph


class Modularity:
    """Tr(Qᵀ A Q − Qᵀ d dᵀ Q / 2m) / 2m for soft memberships Q, with A made symmetric."""

    def __init__(self, adjacency: sp.csr_array) -> None:
        both_ways = sp.csr_array(adjacency + adjacency.T)
        both_ways.data /= both_ways.data.sum(dtype=np.float64)
        self._degree_shares = tensor(both_ways.sum(axis=1))
        self._edge_shares = SparseMatrix(both_ways)

    def __call__(self, memberships: Tensor) -> Tensor:
        # By symmetry the gradient of the first term is 2 A Q, which saves a product going back.
        within = (memberships * (self._edge_shares @ memberships.detach())).sum()
        within = 2 * within - within.detach()
        return within - (self._degree_shares @ memberships).square().sum()


def collapse(memberships: Tensor) -> Tensor:
    """0 for clusters of equal size, and √K − 1 when one holds every node."""
    return memberships.mean(dim=0).norm() * memberships.shape[1] ** 0.5 - 1


class DMoN(Clusterer):
    """One graph convolution with SELU, and a linear head (SRNC's Equations 6 and 7)."""

    def __init__(
        self,
        num_features: int,
        num_clusters: int,
        hidden: int = 128,
        dropout: float = 0.5,
        collapse_weight: float = 1.0,
        epochs: int = 300,
        learning_rate: float = 0.01,
        weight_decay: float = 5e-5,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden)
        require_rate(dropout=dropout)
        require_weight(collapse_weight=collapse_weight)
        self.first = Linear(num_features, hidden)
        self.head = head = Linear(hidden, num_clusters)
        nn.init.orthogonal_(head.weight)
        self.embedding_size, self.dropout, self.collapse_weight = hidden, dropout, collapse_weight
        self.schedule = Schedule(epochs, None, learning_rate, weight_decay)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> FirstLayerInput:
        return first_layer_input(graph, nodes)

    def embed(self, inputs: FirstLayerInput) -> Tensor:
        return torch.cat(list(self._hidden(inputs)))

    def forward(self, inputs: FirstLayerInput) -> Tensor:
        return torch.cat([self.head(block) for block in self._hidden(inputs)])

    def _hidden(self, inputs: FirstLayerInput) -> Iterator[Tensor]:
        for block in inputs.blocks_times(self.first.weight):
            yield dropout(selu(block + self.first.bias, inplace=True), self.dropout, self.training)

    def pretrain(self, graph: Graph) -> None:
        def fit() -> None:
            inputs, modularity = self.prepare(graph), Modularity(graph.edges)

            def loss() -> Tensor:
                memberships = self(inputs).softmax(dim=1)
                return self.collapse_weight * collapse(memberships) - modularity(memberships)

            train(self, loss, self.schedule, stage="clusters")

        settings = [self.dropout, self.collapse_weight, astuple(self.schedule)]
        pretrain_once("dmon", self, graph, settings, fit)

    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        # Labels now prevent collapse, and its term would keep a known class cut in equal pieces.
        modularity = Modularity(graph.edges)
        return lambda logits: -modularity(logits.softmax(dim=1))
