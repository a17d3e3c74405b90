"""Cluster networks: backbones whose outputs are clusters, with a label-free objective."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from torch import Tensor

from srnc_exp.nn.backbone import Backbone
from srnc_exp.task import Graph


class Clusterer(Backbone):
    @abstractmethod
    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        """The loss, of all nodes' logits, that holds the clusters to `graph` as labels pull."""


ClustererFactory: TypeAlias = Callable[[int, int], Clusterer]
