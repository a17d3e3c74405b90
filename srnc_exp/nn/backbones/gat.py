"""The graph attention network (Veličković et al., 2018). Attention replaces edge weights."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import elu, leaky_relu

from srnc_exp.errors import require
from srnc_exp.nn.backbone import Backbone, Linear, glorot
from srnc_exp.nn.ops.links import Links, selector
from srnc_exp.nn.ops.propagation import gcn_operator, restrict
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import Operand, drop_entries, operand, tensor
from srnc_exp.settings import require_count, require_rate
from srnc_exp.task import Graph


class Neighbourhoods:
    """The edges into some nodes, self-loops included, in the order of those nodes."""

    def __init__(self, graph: Graph, nodes: np.ndarray | None) -> None:
        block, self.read = restrict(gcn_operator(graph), nodes)
        self.size = block.shape[0]
        self.links = Links(block)
        self._own = (
            None if self.read is None or nodes is None else tensor(self.read.searchsorted(nodes))
        )
        # Per edge: its two ends among the nodes that are read, and the output row that it adds to.
        self.senders, self.bags = self.links.columns, self.links.rows
        self.receivers = self.bags if self._own is None else self._own[self.bags]
        self.at_senders = selector(block.indices, block.shape[1])
        self._at_bags = selector(self.bags.cpu().numpy(), self.size)
        self._degrees = self.bags.bincount()

    def at_receivers(self, values: Tensor) -> Tensor:
        """One row for each node that is read gives one for each edge."""
        return self._at_bags @ self.own(values)

    def own(self, values: Tensor) -> Tensor:
        """Of rows for the nodes that are read, those of the nodes that receive."""
        return values if self._own is None else values.index_select(0, self._own)

    def softmax(self, scores: Tensor) -> Tensor:
        """Over the edges into each node; edges × heads."""
        top = torch.segment_reduce(scores.detach(), "max", lengths=self._degrees, unsafe=True)
        weights = (scores - self._at_bags @ top).exp()
        return weights * (self._at_bags @ (self._at_bags.T @ weights).reciprocal())

    def sum(self, weights: Tensor, values: Tensor) -> Tensor:
        """Edges × heads and senders × heads × width give nodes × (heads · width)."""
        return self.links.sum(weights, values).flatten(1)


class Attention(nn.Module):
    """Equation 3: the softmax of LeakyReLU(a · [W hᵢ ‖ W hⱼ]) over each neighbourhood."""

    def __init__(self, heads: int, width: int, dropout: float) -> None:
        super().__init__()
        self.sender, self.receiver = glorot(heads, width), glorot(heads, width)
        self.dropout = dropout

    def scores(self, projected: Tensor, edges: Neighbourhoods) -> Tensor:
        """Senders × heads × width gives edges × heads."""
        sent = edges.at_senders @ (projected * self.sender).sum(dim=2)
        return sent + edges.at_receivers((projected * self.receiver).sum(dim=2))

    def forward(self, projected: Tensor, edges: Neighbourhoods) -> Tensor:
        weights = edges.softmax(leaky_relu(self.scores(projected, edges), 0.2))
        return dropout(weights, self.dropout, self.training)


@dataclass(frozen=True, eq=False)
class GATInputs:
    features: Operand
    first: Neighbourhoods
    second: Neighbourhoods


class GAT(Backbone):
    """`heads` heads that share `hidden` units, ELU, and one head for the outputs."""

    head: Linear
    can_sample = True

    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        hidden: int = 128,
        dropout: float = 0.5,
        input_dropout: float = 0.0,
        heads: int = 8,
        attention_dropout: float = 0.5,
    ) -> None:
        super().__init__()
        require_count(hidden=hidden, heads=heads)
        require_rate(
            dropout=dropout, input_dropout=input_dropout, attention_dropout=attention_dropout
        )
        require(hidden % heads == 0, f"hidden={hidden} must be a multiple of heads={heads}.")
        self.first = Linear(num_features, hidden)
        self.head = Linear(hidden, num_outputs)
        self.first_attention = Attention(heads, hidden // heads, attention_dropout)
        self.second_attention = Attention(1, num_outputs, attention_dropout)
        self.embedding_size, self.heads = hidden, heads
        self.dropout, self.input_dropout = dropout, input_dropout

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> GATInputs:
        second = Neighbourhoods(graph, nodes)
        first = Neighbourhoods(graph, second.read)
        features = graph.features if first.read is None else graph.features[first.read]
        return GATInputs(operand(features), first, second)

    def embed(self, inputs: GATInputs) -> Tensor:
        hidden = self._hidden(inputs)[:, None]
        weights = self.second_attention(hidden @ self.head.weight, inputs.second)
        return inputs.second.sum(weights, hidden)

    def forward(self, inputs: GATInputs) -> Tensor:
        # Equal to head(embed(inputs)), but it propagates the narrower matrix.
        projected = (self._hidden(inputs) @ self.head.weight)[:, None]
        weights = self.second_attention(projected, inputs.second)
        return inputs.second.sum(weights, projected) + self.head.bias

    def _hidden(self, inputs: GATInputs) -> Tensor:
        features = drop_entries(inputs.features, self.input_dropout, self.training)
        projected = (features @ self.first.weight).unflatten(1, (self.heads, -1))
        hidden = inputs.first.sum(self.first_attention(projected, inputs.first), projected)
        return dropout(elu(hidden + self.first.bias), self.dropout, self.training)
