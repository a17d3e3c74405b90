"""SuperGAT in its MX form (Kim and Oh, 2021): attention that also learns to predict edges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, softplus

from srnc_exp import runtime
from srnc_exp.models.attention.gat import AttentionClassifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbones.gat import Attention, Neighbourhoods
from srnc_exp.nn.ops.links import Links
from srnc_exp.nn.ops.pairs import average, random_pairs
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_rate, require_weight
from srnc_exp.task import Task


class MixedAttention(Attention):
    """GAT's score, times the probability of an edge: the sigmoid of its ends' inner product."""

    def scores(self, projected: Tensor, edges: Neighbourhoods) -> Tensor:
        self.projected = projected
        self.edge_logits = edges.links.products(edges.own(projected), projected)
        return super().scores(projected, edges) * self.edge_logits.sigmoid()

    def edge_loss(self, edges: Tensor, non_edges: Tensor) -> Tensor:
        """Cross-entropy of the last pass, on its edges at the positions `edges` and on pairs."""
        num_nodes, heads, _ = self.projected.shape
        joined = self.projected.flatten(1)[:, None]
        present = self.edge_logits.mean(dim=1).index_select(0, edges)
        absent = Links.among(non_edges, num_nodes).products(joined, joined)[:, 0] / heads
        return average(softplus(torch.cat([-present, absent])))


@dataclass(eq=False, kw_only=True)
class SuperGAT(AttentionClassifier):
    edge_loss_weight: float = 4.0
    edge_share: float = 0.8
    negative_ratio: float = 0.5

    search_space: ClassVar[SearchSpace] = AttentionClassifier.search_space | {
        "model.edge_loss_weight": Uniform(1e-5, 1e2, log=True),
        "model.negative_ratio": Choice((0.3, 0.5, 0.7, 0.9)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_rate(edge_share=self.edge_share)
        require_weight(edge_loss_weight=self.edge_loss_weight, negative_ratio=self.negative_ratio)

    def build(self) -> None:
        super().build()
        shapes = (self.heads, self.hidden // self.heads), (1, self.shape_[1])
        device = runtime.current().device
        self.layers = [MixedAttention(*s, self.attention_dropout).to(device) for s in shapes]
        self.network_.first_attention, self.network_.second_attention = self.layers

    def loss(self, task: Task) -> Callable[[], Tensor]:
        inputs, everyone = self.network_.prepare(task.source), tensor(np.arange(len(task.source)))
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)
        num_edges = len(inputs.first.senders)

        def loss() -> Tensor:
            total = cross_entropy(self.network_(inputs)[nodes], labels)
            for layer in self.layers:
                edges = (torch.rand(num_edges, device=nodes.device) < self.edge_share).nonzero()[
                    :, 0
                ]
                non_edges = random_pairs(everyone, everyone, int(self.negative_ratio * len(edges)))
                total = total + self.edge_loss_weight * layer.edge_loss(edges, non_edges)
            return total

        return loss
