"""Semi-supervised embedding (Weston et al., 2008): an MLP that keeps neighbours close."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp.errors import require
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.supervised.mlp import Perceptron
from srnc_exp.nn.ops.pairs import average, draw, edge_pairs, ends, random_pairs
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Task

_LAYERS = ("output", "hidden")


def embedding_loss(points: Tensor, near: Tensor, far: Tensor, margin: float) -> Tensor:
    """The squared distance of neighbours, and the squared shortfall from `margin` of the others."""
    together, apart = (first - second for first, second in (ends(points, p) for p in (near, far)))
    shortfall = (margin - apart.norm(dim=1)).relu()
    return average(together.square().sum(dim=1)) + average(shortfall.square())


@dataclass(eq=False, kw_only=True)
class SemiEmb(Perceptron):
    embedding_weight: float = 1.0
    layer: str = "output"
    margin: float = 1.0
    pairs: int = 4096

    search_space: ClassVar[SearchSpace] = Perceptron.search_space | {
        "model.embedding_weight": Uniform(1e-5, 1e2, log=True),
        "model.layer": Choice(_LAYERS),
        "graph.k": Choice((5, 10, 15, 20)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(pairs=self.pairs)
        require_weight(embedding_weight=self.embedding_weight, margin=self.margin)
        require(self.layer in _LAYERS, f"layer must be output or hidden, not {self.layer!r}.")

    def loss(self, task: Task) -> Callable[[], Tensor]:
        graph, network = task.source, self.network_
        inputs, edges = network.prepare(graph), edge_pairs(graph.edges)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)
        everyone = tensor(np.arange(len(graph)))

        def loss() -> Tensor:
            projected = network.project(inputs)
            # Without dropout, whose noise would pass for distance between neighbours.
            hidden = (projected + network.first.bias).relu()
            points = hidden if self.layer == "hidden" else network.head(hidden)
            near, far = draw(edges, self.pairs), random_pairs(everyone, everyone, self.pairs)
            fit = cross_entropy(network.head(network.activate(projected[nodes])), labels)
            return fit + self.embedding_weight * embedding_loss(points, near, far, self.margin)

        return loss
