"""Modularity clustering after DMoN (Tsitsulin et al., 2020), with no nodes × nodes matrix."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import astuple, replace
from functools import partial

import numpy as np
import scipy.sparse as sp
from torch import Tensor, nn
from torch.nn.functional import selu

from srnc_exp.nn.backbone import Linear
from srnc_exp.nn.clusterers.base import Clusterer
from srnc_exp.nn.ops.hidden_layer import SELU, through_hidden
from srnc_exp.nn.ops.propagation import FirstLayerInput, first_layer_input
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor
from srnc_exp.nn.pretraining import pretrain_once
from srnc_exp.nn.training import Schedule, snapshot, train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph

_SETTLED = 100  # steps, after which useful weights have outgrown their first dip
_RESTARTS = 2


class _DecayWon(Exception):
    pass


class Modularity:
    """Tr(Qᵀ A Q − Qᵀ d dᵀ Q / 2m) / 2m for soft memberships Q, with A made symmetric."""

    def __init__(self, adjacency: sp.csr_array) -> None:
        both_ways = sp.csr_array(adjacency + adjacency.T)
        both_ways.data /= both_ways.data.sum(dtype=np.float64)
        self._degree_shares = tensor(both_ways.sum(axis=1))
        self._edge_shares = SparseMatrix(both_ways)

    def __call__(self, memberships: Tensor) -> Tensor:
        # By symmetry the gradient is twice `pull`, which saves a product going back.
        fixed, degrees = memberships.detach(), self._degree_shares
        pull = (self._edge_shares @ fixed).addr_(degrees, degrees @ fixed, alpha=-1)
        value = memberships.flatten() @ pull.flatten()
        return 2 * value - value.detach()


def collapse(memberships: Tensor) -> Tensor:
    """0 for clusters of equal size, and √K − 1 when one holds every node."""
    return memberships.sum(dim=0).norm() * (memberships.shape[1] ** 0.5 / len(memberships)) - 1


def pretraining_loss(
    network: Clusterer, graph: Graph, collapse_weight: float
) -> Callable[[], Tensor]:
    """Collapse less modularity, over the whole graph or over a new batch at each call."""
    if (batches := network.batches) is None:
        inputs, modularity = network.prepare(graph), Modularity(graph.edges)

        def loss() -> Tensor:
            memberships = network(inputs).softmax(dim=1)
            return collapse_weight * collapse(memberships) - modularity(memberships)

        return loss

    def estimate() -> Tensor:
        # Edges' ends favour hubs, so the clusters' sizes come from a sample of their own.
        evenly = batches.inputs(network, graph, batches.pick(len(graph)))
        collapsed = collapse(network(evenly).softmax(dim=1))
        return collapse_weight * collapsed + network.sampled_objective(graph, batches)

    return estimate


class DMoN(Clusterer):
    """One graph convolution with SELU, and a linear head (SRNC's Equations 6 and 7)."""

    head: Linear
    can_sample = True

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
        self.head = Linear(hidden, num_clusters)
        nn.init.orthogonal_(self.head.weight)
        self.embedding_size, self.dropout, self.collapse_weight = hidden, dropout, collapse_weight
        self.schedule = Schedule(epochs, None, learning_rate, weight_decay)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> FirstLayerInput:
        return first_layer_input(graph, nodes)

    def embed(self, inputs: FirstLayerInput) -> Tensor:
        hidden = selu(inputs.times(self.first.weight) + self.first.bias)
        return dropout(hidden, self.dropout, self.training)

    def forward(self, inputs: FirstLayerInput) -> Tensor:
        rate = self.dropout * self.training
        return through_hidden(inputs, self.first, SELU, rate, self.head.weight).add_(self.head.bias)

    def pretrain(self, graph: Graph) -> None:
        settings: list[object] = [self.dropout, self.collapse_weight, astuple(self.schedule)]
        if self.batches:
            settings += [self.batches.size, self.batches.neighbours]
        pretrain_once("dmon", self, graph, settings, lambda: self._find_clusters(graph))

    def _find_clusters(self, graph: Graph) -> None:
        """Train, and start over with a tenth of the weight decay if that wins.

        Where neighbours' features average out, as on a kNN graph of sparse words, the decay can
        outweigh modularity's gradient and leave every node in all clusters alike.
        """
        step = pretraining_loss(self, graph, self.collapse_weight)
        start, start_norm = snapshot(self), self.first.weight.detach().norm()

        def loss(steps: Iterator[int], may_restart: bool) -> Tensor:
            if (
                may_restart
                and next(steps) == _SETTLED
                and self.first.weight.norm() < start_norm / 2
            ):
                raise _DecayWon
            return step()

        for restart in range(_RESTARTS + 1):
            may_restart = restart < _RESTARTS and self.collapse_weight > 0
            schedule = replace(self.schedule, weight_decay=self.schedule.weight_decay / 10**restart)
            try:
                train(
                    self, partial(loss, itertools.count(), may_restart), schedule, stage="clusters"
                )
                return
            except _DecayWon:
                self.load_state_dict(start)

    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        # Labels now prevent collapse, and its term would keep a known class cut in equal pieces.
        modularity = Modularity(graph.edges)
        return lambda logits: -modularity(logits.softmax(dim=1))
