"""Cluster networks: backbones whose outputs are clusters, with a label-free objective."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from torch import Tensor

from srnc_exp.nn.backbone import Backbone
from srnc_exp.nn.ops.batches import Batches
from srnc_exp.task import Graph, Task


class Clusterer(Backbone):
    batches: Batches | None = None  # set by the model before a stage that samples

    def start(self, task: Task) -> None:
        """Learn whatever comes before the first episode."""
        self.pretrain(task.target)

    def regulariser(self) -> Tensor | float:
        """What an episode adds to the loss, beside `cluster_weight_decay`."""
        return 0.0

    @abstractmethod
    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        """The loss, of all nodes' logits, that holds the clusters to `graph` as labels pull."""

    def sampled_objective(self, graph: Graph, batches: Batches) -> Tensor:
        """An estimate of `objective` from a batch of edges."""
        nodes, sample = batches.edges(graph)
        return self.objective(sample)(self(batches.inputs(self, graph, nodes)))


ClustererFactory: TypeAlias = Callable[[int, int], Clusterer]
