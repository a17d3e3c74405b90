"""The graph convolutional network of Kipf and Welling (2017)."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.hidden_layer import MASKED_BLOCKS, RELU, by_columns, through_hidden
from srnc_exp.nn.ops.pattern import CACHED_ROWS
from srnc_exp.nn.ops.propagation import (
    FirstLayerInput,
    Propagator,
    first_layer_input,
    gcn_operator,
    restrict,
)
from srnc_exp.nn.ops.random import relu_with_dropout
from srnc_exp.nn.ops.sparse import SparseMatrix
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph

_ENTRIES_PER_HEAD_ROW = 5  # propagated entries that cost as much as one row through the head


@dataclass(frozen=True, eq=False)
class GCNInputs:
    first: FirstLayerInput
    second: Propagator


class GCN(Backbone):
    """Â dropout(ReLU(Â X W₁ + b₁)) W₂ + b₂."""

    head: Linear
    can_sample = True

    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        hidden: int = 128,
        dropout: float = 0.5,
        input_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden)
        require_rate(dropout=dropout, input_dropout=input_dropout)
        self.first = Linear(num_features, hidden)
        self.head = Linear(hidden, num_outputs)
        self.embedding_size, self.dropout, self.input_dropout = hidden, dropout, input_dropout

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> GCNInputs:
        block, senders = restrict(gcn_operator(graph), nodes)
        return GCNInputs(first_layer_input(graph, senders, self.input_dropout), SparseMatrix(block))

    def embed(self, inputs: GCNInputs) -> Tensor:
        hidden, factor = self._hidden(inputs)
        return inputs.second @ hidden if factor == 1 else factor * (inputs.second @ hidden)

    def forward(self, inputs: GCNInputs) -> Tensor:
        if _gathers(inputs.second):
            return self.head(self.embed(inputs))
        # The same, but it propagates the narrower matrix.
        return inputs.second @ self._messages(inputs) + self.head.bias

    def _messages(self, inputs: GCNInputs) -> Tensor:
        first, weight = inputs.first, self.head.weight
        if first.is_dense and first.features.shape[0] > MASKED_BLOCKS * CACHED_ROWS:
            return through_hidden(first, self.first, RELU, self.dropout * self.training, weight)
        hidden, factor = self._hidden(inputs)
        return hidden @ by_columns(factor * weight)

    def _hidden(self, inputs: GCNInputs) -> tuple[Tensor, float]:
        """And the factor of dropout, which is cheaper to apply to a smaller matrix."""
        hidden = inputs.first.times(self.first.weight, self.input_dropout, self.training)
        return relu_with_dropout(hidden.add_(self.first.bias), self.dropout * self.training)


def _gathers(second: Propagator) -> bool:
    """Whether it has so few rows and entries that `head` is cheaper after it than before."""
    if not isinstance(second, SparseMatrix):
        return False
    rows, senders = second.shape
    return len(second.values) < _ENTRIES_PER_HEAD_ROW * (senders - rows)
