"""What a method may ask of the network under it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from srnc_exp.task import Graph


class Backbone(nn.Module, ABC):
    """A node network, built as `Backbone(num_features, num_outputs, **settings)`.

    `prepare` cuts a graph down to what some nodes' outputs depend on. Call it once, outside the
    training loop; each step then costs only as much as those nodes need.
    """

    embedding_size: int = 0  # the columns of `embed`; set it in the constructor
    head: nn.Module
    can_sample = False  # whether `prepare` reads so little for a few nodes that mini-batches pay

    def pretrain(self, graph: Graph) -> None:
        """Learn whatever needs no labels, before supervised training."""

    @abstractmethod
    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Any:
        """Inputs that give one output row for each of `nodes` (by default all), in their order."""

    @abstractmethod
    def embed(self, inputs: Any) -> Tensor:
        """What `head` classifies: nodes × embedding_size."""

    def forward(self, inputs: Any) -> Tensor:
        return self.head(self.embed(inputs))

    @torch.no_grad()
    def probabilities(self, graph: Graph, nodes: np.ndarray | None = None) -> np.ndarray:
        self.eval()
        return self(self.prepare(graph, nodes)).softmax(dim=1).cpu().numpy()


BackboneFactory: TypeAlias = Callable[[int, int], Backbone]


def glorot(num_inputs: int, num_outputs: int) -> nn.Parameter:
    """A weight stored inputs × outputs, the layout that sparse products read without a copy."""
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(num_inputs, num_outputs)))


class Linear(nn.Module):
    """An affine map with Glorot weights and zero bias, as graph layers start."""

    def __init__(self, num_inputs: int, num_outputs: int) -> None:
        super().__init__()
        self.weight = glorot(num_inputs, num_outputs)
        self.bias = nn.Parameter(torch.zeros(num_outputs))

    def forward(self, inputs: Any) -> Tensor:
        return inputs @ self.weight + self.bias
