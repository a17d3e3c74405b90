"""A perceptron with one hidden layer: a backbone that reads no edges."""

import numpy as np
from torch import Tensor

from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.nn.ops.random import dropout
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph


class MLP(Backbone):
    """dropout(ReLU(X W₁ + b₁)) W₂ + b₂, where X is boosted under `features=boosted`."""

    can_sample = True

    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        hidden: int = 64,
        dropout: float = 0.5,
        input_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden)
        require_rate(dropout=dropout, input_dropout=input_dropout)
        self.first = Linear(num_features, hidden)
        self.head = Linear(hidden, num_outputs)
        self.embedding_size, self.dropout, self.input_dropout = hidden, dropout, input_dropout

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Descriptors:
        return Descriptors.of(graph.descriptors if nodes is None else graph.descriptors[nodes])

    def embed(self, inputs: Descriptors) -> Tensor:
        return self.activate(self.project(inputs))

    def project(self, inputs: Descriptors) -> Tensor:
        """X W₁. It is linear, so mixing its rows is the same as mixing the inputs."""
        return inputs.times(self.first.weight, self.input_dropout, self.training)

    def activate(self, projected: Tensor) -> Tensor:
        return dropout((projected + self.first.bias).relu_(), self.dropout, self.training)
