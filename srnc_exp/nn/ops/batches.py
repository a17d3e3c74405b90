"""Mini-batches: what one training step reads of a graph that is too large to read whole.

An epoch stays one step, so a schedule means the same either way, and each sample gives an
estimate of the full-batch loss.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
from torch import Tensor

from srnc_exp.nn.backbone import Backbone
from srnc_exp.nn.ops.classes import cross_entropy
from srnc_exp.nn.ops.propagation import sampling_neighbours
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.task import Graph


@dataclass(frozen=True, eq=False)
class Batches:
    size: int  # nodes or edges that a step draws
    neighbours: int  # that a node reads on average, if it has more
    generator: np.random.Generator

    def pick(self, total: int) -> np.ndarray:
        """`size` distinct numbers below `total`, or all of them. Sorted, they are read faster."""
        return np.sort(self.generator.choice(total, min(self.size, total), replace=False))

    def inputs(self, network: Backbone, graph: Graph, nodes: np.ndarray) -> Any:
        with sampling_neighbours(self.neighbours, self.generator):
            return network.prepare(graph, nodes)

    def edges(self, graph: Graph) -> tuple[np.ndarray, Graph]:
        """The ends of some edges, and a featureless graph of those ends and edges alone.

        A node is an end as often as its degree says, so the modularity of the small graph
        estimates that of the whole.
        """
        edges = graph.edges
        picked = self.pick(edges.nnz).astype(edges.indptr.dtype)
        receivers = edges.indptr.searchsorted(picked, side="right") - 1
        nodes, ends = np.unique([receivers, edges.indices[picked]], return_inverse=True)
        among = sp.csr_array((edges.data[picked], tuple(ends.reshape(2, -1))), (len(nodes),) * 2)
        return nodes, Graph(np.empty((len(nodes), 0), np.float32), among, graph.rows[nodes])


def label_loss(
    network: Backbone, graph: Graph, nodes: np.ndarray, labels: np.ndarray, batches: Batches | None
) -> Callable[[], Tensor]:
    """The mean cross-entropy of the nodes, or of a new batch of them at each call."""
    if batches is None:
        inputs, targets = network.prepare(graph, nodes), tensor(labels)
        return lambda: cross_entropy(network(inputs), targets)

    def loss() -> Tensor:
        picked = batches.pick(len(nodes))
        logits = network(batches.inputs(network, graph, nodes[picked]))
        return cross_entropy(logits, tensor(labels[picked]))

    return loss
