"""GraphSAGE (Hamilton et al., 2017) with the mean aggregator, over whole neighbourhoods."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.propagation import per_graph, restrict
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import Operand, SparseMatrix, drop_entries, operand
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph


@dataclass(frozen=True, eq=False)
class SAGEInputs:
    features: Operand
    first: SparseMatrix
    second: SparseMatrix


class SAGE(Backbone):
    """Twice [h ‖ mean of the neighbours' h] W + b, with ReLU and dropout between."""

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
        self.own = Linear(num_features, hidden)
        self.neighbours = Linear(num_features, hidden).weight
        self.head = Linear(2 * hidden, num_outputs)
        self.embedding_size, self.dropout, self.input_dropout = 2 * hidden, dropout, input_dropout

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> SAGEInputs:
        second, nodes = _selves_then_means(graph, nodes)
        first, nodes = _selves_then_means(graph, nodes)
        # The first layer projects before it averages, so its two halves read different rows.
        half = first.shape[0] // 2
        first = sp.hstack([first[:half], first[half:]], format="csr")
        features = graph.features if nodes is None else graph.features[nodes]
        return SAGEInputs(operand(features), SparseMatrix(first), SparseMatrix(second))

    def embed(self, inputs: SAGEInputs) -> Tensor:
        features = drop_entries(inputs.features, self.input_dropout, self.training)
        projected = torch.cat([features @ self.own.weight, features @ self.neighbours])
        hidden = (inputs.first @ projected).add_(self.own.bias).relu_()
        hidden = dropout(hidden, self.dropout, self.training)
        return torch.cat((inputs.second @ hidden).tensor_split(2), dim=1)


def _selves_then_means(
    graph: Graph, nodes: np.ndarray | None
) -> tuple[sp.csr_array, np.ndarray | None]:
    rows = None if nodes is None else np.concatenate([nodes, nodes + len(graph)])
    return restrict(_stacked_operator(graph), rows)


@per_graph
def _stacked_operator(graph: Graph) -> sp.csr_array:
    """The identity above the row-normalised adjacency: 2N × N."""
    means = graph.edges.copy()
    means.data /= np.repeat(means.sum(axis=1), np.diff(means.indptr)).clip(min=1e-12)
    return sp.vstack([sp.eye_array(len(graph), dtype=np.float32), means], format="csr")
