"""Cluster networks: backbones whose outputs are clusters, with a label-free objective."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from torch import Tensor

from srnc_exp.nn.backbone import Backbone
from srnc_exp.task import Graph


class Clusterer(Backbone):
    @abstractmethod
    def objective(self, graph: Graph) -> Callable[[], Tensor]:
        """The loss that keeps the clusters true to `graph` while labels pull on them."""


ClustererFactory: TypeAlias = Callable[[int, int], Clusterer]
