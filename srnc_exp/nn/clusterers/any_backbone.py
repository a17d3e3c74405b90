"""Any backbone as a cluster network, trained on DMoN's objective."""

from collections.abc import Callable
from typing import Any

import numpy as np
from torch import Tensor

from srnc_exp.nn.backbone import BackboneFactory
from srnc_exp.nn.clusterers.base import Clusterer
from srnc_exp.nn.clusterers.dmon import Modularity, pretraining_loss
from srnc_exp.nn.training import Schedule, train
from srnc_exp.settings import require_weight
from srnc_exp.task import Graph


class BackboneClusterer(Clusterer):
    def __init__(
        self,
        num_features: int,
        num_clusters: int,
        backbone: BackboneFactory,
        collapse_weight: float = 1.0,
        epochs: int = 300,
        learning_rate: float = 0.01,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__()
        require_weight(collapse_weight=collapse_weight)
        self.body = backbone(num_features, num_clusters)
        self.head, self.embedding_size = self.body.head, self.body.embedding_size
        self.collapse_weight, self.can_sample = collapse_weight, self.body.can_sample
        self.schedule = Schedule(epochs, None, learning_rate, weight_decay)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Any:
        return self.body.prepare(graph, nodes)

    def embed(self, inputs: Any) -> Tensor:
        return self.body.embed(inputs)

    def forward(self, inputs: Any) -> Tensor:
        return self.body(inputs)

    def pretrain(self, graph: Graph) -> None:
        self.body.pretrain(graph)
        loss = pretraining_loss(self, graph, self.collapse_weight)
        train(self, loss, self.schedule, stage="clusters")

    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        modularity = Modularity(graph.edges)
        return lambda logits: -modularity(logits.softmax(dim=1))
