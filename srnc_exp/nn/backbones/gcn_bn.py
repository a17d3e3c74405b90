"""A GCN whose hidden layer is normalised over all nodes."""

import numpy as np
from torch import Tensor, nn

from srnc_exp.nn.backbones.gcn import GCN, GCNInputs
from srnc_exp.nn.ops.propagation import first_layer_input, gcn_operator
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import SparseMatrix
from srnc_exp.task import Graph


class BatchNormGCN(GCN):
    """Â dropout(ReLU(BatchNorm(Â X W₁))) W₂ + b₂."""

    can_sample = False

    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        hidden: int = 64,
        dropout: float = 0.0,
        input_dropout: float = 0.0,
    ) -> None:
        super().__init__(num_features, num_outputs, hidden, dropout, input_dropout)
        self.first.bias.requires_grad_(False)  # the normalisation would remove it
        self.norm = nn.BatchNorm1d(hidden)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> GCNInputs:
        operator = gcn_operator(graph)
        second = SparseMatrix(operator if nodes is None else operator[nodes])
        return GCNInputs(first_layer_input(graph, None, self.input_dropout), second)

    def _messages(self, inputs: GCNInputs) -> Tensor:
        hidden, factor = self._hidden(inputs)  # the normalisation needs all rows at once
        return hidden @ (factor * self.head.weight)

    def _hidden(self, inputs: GCNInputs) -> tuple[Tensor, float]:
        hidden = inputs.first.times(self.first.weight, self.input_dropout, self.training)
        return dropout(self.norm(hidden).relu(), self.dropout, self.training), 1
