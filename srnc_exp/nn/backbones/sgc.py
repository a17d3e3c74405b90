"""Simple graph convolution (Wu et al., 2019)."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.propagation import FirstLayerInput, first_layer_input, gcn_operator, restrict
from srnc_exp.nn.ops.sparse import SparseMatrix
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph


@dataclass(frozen=True, eq=False)
class SGCInputs:
    first: FirstLayerInput
    later: list[SparseMatrix]


class SGC(Backbone):
    """Â^hops X W + b. With no hidden layer, its embedding is the smoothed features."""

    head: Linear
    can_sample = True

    def __init__(
        self, num_features: int, num_outputs: int, hops: int = 2, input_dropout: float = 0.0
    ) -> None:
        super().__init__()
        require_count(hops=hops)
        require_rate(input_dropout=input_dropout)
        self.head = Linear(num_features, num_outputs)
        self.embedding_size, self.hops, self.input_dropout = num_features, hops, input_dropout

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> SGCInputs:
        later: list[SparseMatrix] = []
        for _ in range(self.hops - 1):
            block, nodes = restrict(gcn_operator(graph), nodes)
            later.insert(0, SparseMatrix(block))
        return SGCInputs(first_layer_input(graph, nodes, self.input_dropout), later)

    def embed(self, inputs: SGCInputs) -> Tensor:
        return self._smooth(inputs, torch.eye(self.embedding_size, device=self.head.bias.device))

    def forward(self, inputs: SGCInputs) -> Tensor:
        # Equal to head(embed(inputs)), but the features stay sparse.
        return self._smooth(inputs, self.head.weight) + self.head.bias

    def _smooth(self, inputs: SGCInputs, weight: Tensor) -> Tensor:
        values = inputs.first.times(weight, self.input_dropout, self.training)
        for block in inputs.later:
            values = block @ values
        return values
