"""UDA-GCN (Wu et al., 2020): adjacency and PPMI branches, with domain and entropy losses."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.models.closed_set.dann import DANN
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.backbones.gcn import GCN, GCNInputs
from srnc_exp.nn.ops.ppmi import ppmi
from srnc_exp.nn.ops.propagation import per_graph
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph


class DualGCN(Backbone):
    """One GCN run on two graphs of the same nodes. Each node attends to its two results."""

    def __init__(
        self, branch: GCN, num_outputs: int, second_view: Callable[[Graph], Graph]
    ) -> None:
        super().__init__()
        self.branch, self.second_view = branch, second_view
        self.embedding_size = len(branch.head.bias)
        self.attention = Linear(self.embedding_size, 1)
        self.head = Linear(self.embedding_size, num_outputs)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> list[GCNInputs]:
        return [self.branch.prepare(view, nodes) for view in (graph, self.second_view(graph))]

    def embed(self, inputs: list[GCNInputs]) -> Tensor:
        # Calling the branch would transform every sender; this transforms the wanted rows alone.
        near, far = (self.branch.head(self.branch.embed(view)) for view in inputs)
        shares = torch.cat([self.attention(near), self.attention(far)], dim=1).softmax(dim=1)
        return near.lerp(far, shares[:, 1:])


@dataclass(eq=False, kw_only=True)
class UDAGCN(DANN):
    domain_weight: float = 0.05
    entropy_weight: float = 0.01
    hidden: int = 128
    embedding_size: int = 128
    dropout: float = 0.5
    walks: int = 40
    walk_length: int = 10
    contexts: int = 16

    search_space: ClassVar[SearchSpace] = {
        key: values for key, values in DANN.search_space.items() if not key.startswith("backbone.")
    } | {
        "model.entropy_weight": Uniform(1e-3, 1, log=True),
        "model.embedding_size": Choice((16, 64, 128)),
        "model.dropout": Uniform(0, 0.9),
        "model.walk_length": Choice((3, 5, 10)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_weight(entropy_weight=self.entropy_weight)
        require_rate(dropout=self.dropout)
        require_count(hidden=self.hidden, embedding_size=self.embedding_size)
        require_count(walks=self.walks, walk_length=self.walk_length, contexts=self.contexts)
        walking = (self.walks, self.walk_length, self.contexts)
        self._ppmi_graph = per_graph(lambda g: replace(g, adjacency=ppmi(g.edges, *walking)))

    def build(self) -> None:
        num_features, num_outputs = self.shape_
        branch = GCN(num_features, self.embedding_size, self.hidden, self.dropout)
        self.network_ = DualGCN(branch, num_outputs, self._ppmi_graph).to(runtime.current().device)

    def domain_loss(self, source: Tensor, target: Tensor, progress: float) -> Tensor:
        logs = self.network_.head(target).log_softmax(dim=1)
        entropy = -(logs.exp() * logs).sum(dim=1).mean()
        confusion = self._adversary(source, target, min(progress, self.domain_weight))
        return confusion + self.entropy_weight * progress * entropy
