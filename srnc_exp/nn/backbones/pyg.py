"""Any module that is called as `(x, edge_index)`, as a backbone."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parameter import is_lazy

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.propagation import per_graph
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.numerics.scaling import dense
from srnc_exp.settings import require_count
from srnc_exp.task import Graph


@dataclass(frozen=True, eq=False)
class WholeGraph:
    """The module's depth is unknown, so it always reads every node."""

    x: Tensor
    edge_index: Tensor
    weights: dict[str, Tensor]
    nodes: Tensor | slice


class PyGBackbone(Backbone):
    def __init__(
        self,
        num_features: int,
        num_outputs: int,
        network: Callable[..., nn.Module],
        embedding_size: int | None = None,
    ) -> None:
        super().__init__()
        if embedding_size is not None:
            require_count(embedding_size=embedding_size)
        self.embedding_size = embedding_size or num_outputs
        try:
            # A copy, so that two networks never share a module that was given as an argument.
            self.network = copy.deepcopy(network)(
                in_channels=num_features, out_channels=self.embedding_size
            )
        except (TypeError, ValueError) as error:
            raise UsageError(
                f"Cannot build backbone.network ({error}). It is given in_channels and "
                "out_channels, and every other argument must be in its settings."
            ) from error
        require(
            not any(getattr(part, "cached", None) is True for part in self.network.modules()),
            "backbone.network has cached=true, so it would use its first graph for every other.",
        )
        if any(map(is_lazy, self.network.state_dict(keep_vars=True).values())):
            self._give_lazy_layers_their_shapes(num_features)
        self.head = Linear(embedding_size, num_outputs) if embedding_size else nn.Identity()

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> WholeGraph:
        x, edge_index, weights = map(tensor, _arrays(graph))
        weighted = bool((weights != 1).any()) and self._takes_weights()
        chosen = slice(None) if nodes is None else tensor(nodes)
        return WholeGraph(x, edge_index, {"edge_weight": weights} if weighted else {}, chosen)

    def forward(self, inputs: WholeGraph) -> Tensor:
        return self.head(self._outputs(inputs))

    def embed(self, inputs: WholeGraph) -> Tensor:
        if isinstance(self.head, nn.Identity):
            runtime.warn(
                "logits_as_embeddings",
                "This method reads embeddings and is given the network's logits, which can make "
                "it fail. Set backbone.embedding_size, to 64 for example.",
            )
        return self._outputs(inputs)

    @torch.no_grad()
    def _give_lazy_layers_their_shapes(self, num_features: int) -> None:
        """They get them at the first call, which must come before an optimiser or saved weights."""
        self.network.eval()(torch.zeros(2, num_features), torch.tensor([[0, 1], [1, 0]]))
        self.network.train()

    def _outputs(self, inputs: WholeGraph) -> Tensor:
        outputs = self.network(inputs.x, inputs.edge_index, **inputs.weights)
        shape = (len(inputs.x), self.embedding_size)
        found = tuple(outputs.shape) if isinstance(outputs, Tensor) else type(outputs).__name__
        require(found == shape, f"backbone.network must return a tensor of {shape}, not {found}.")
        return outputs[inputs.nodes]

    def _takes_weights(self) -> bool:
        named = "edge_weight" in inspect.signature(self.network.forward).parameters
        if named and getattr(self.network, "supports_edge_weight", True):
            return True
        name = type(self.network).__name__
        runtime.warn("edge_weights_ignored", f"{name} takes no edge_weight, so edges count alike.")
        return False


@per_graph
def _arrays(graph: Graph) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    edges = graph.edges.tocoo()
    senders_then_receivers = np.stack([edges.col, edges.row]).astype(np.int64)
    features = dense(graph.features).astype(np.float32, copy=False)
    return features, senders_then_receivers, edges.data.astype(np.float32)
