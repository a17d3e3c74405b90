"""EERM (Wu et al., 2022): a low and even risk over edited copies of the source graph.

Editors are rewarded for making the copies' risks differ. The target graph plays no part.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.closed_set.adaptation import CLOSED_SET_SHIFTS
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Graph, Task

_BASELINE_MEMORY = 0.9


class GraphEditors:
    """Policies that each flip a few edges into every node, trained by REINFORCE.

    The paper's editor has a logit for every pair of nodes. Here a node has a short list of
    candidates: a quarter are its neighbours, to be cut off, and the rest random nodes.
    """

    def __init__(
        self, graph: Graph, count: int, candidates: int, edits: int, learning_rate: float
    ) -> None:
        self.graph, self.edits = graph, edits
        self.partners = _draw_partners(graph.edges, candidates)
        receivers = np.repeat(np.arange(len(graph)), candidates)
        present = graph.edges[receivers, self.partners.ravel()].reshape(self.partners.shape)
        usual_weight = graph.edges.data.mean() if graph.edges.nnz else 1
        self.changes = np.where(present > 0, -present, usual_weight).astype(np.float32)
        self.logits = tensor(np.zeros((count, *self.partners.shape), np.float32)).requires_grad_()
        self._optimizer = Adam([self.logits], learning_rate)
        self._baseline: float | None = None

    def sample(self) -> tuple[list[Graph], Tensor]:
        """One graph from each editor, and the log-probability of drawing them all."""
        logs = self.logits.log_softmax(dim=2)
        picks = torch.multinomial(logs.detach().exp().flatten(0, 1), self.edits, replacement=True)
        picks = picks.view(*logs.shape[:2], self.edits)
        return [self._edited(own) for own in picks.cpu().numpy()], logs.gather(2, picks).sum()

    def reinforce(self, log_probability: Tensor, reward: float) -> None:
        # A reward that is always positive would favour whatever was drawn, so centre it.
        baseline = reward if self._baseline is None else self._baseline
        ((baseline - reward) * log_probability).backward()
        self._optimizer.step()
        self._baseline = _BASELINE_MEMORY * baseline + (1 - _BASELINE_MEMORY) * reward

    def _edited(self, picks: np.ndarray) -> Graph:
        senders, changes = (
            np.take_along_axis(table, picks, axis=1) for table in (self.partners, self.changes)
        )
        receivers = np.repeat(np.arange(len(picks), dtype=senders.dtype), self.edits)
        # An edge that was drawn twice is flipped once.
        _, once = np.unique(receivers * np.int64(len(picks)) + senders.ravel(), return_index=True)
        ends = (receivers[once], senders.ravel()[once])
        flips = sp.csr_array((changes.ravel()[once], ends), self.graph.edges.shape)
        return replace(self.graph, adjacency=self.graph.edges + flips)


def _draw_partners(adjacency: sp.csr_array, count: int) -> np.ndarray:
    generator, num_nodes = runtime.generator("editors"), adjacency.shape[0]
    offsets = generator.integers(1, num_nodes, (num_nodes, count))
    partners = (np.arange(num_nodes)[:, None] + offsets) % num_nodes
    degrees = np.diff(adjacency.indptr)
    linked = np.flatnonzero(degrees)
    picks = generator.integers(degrees[linked, None], size=(len(linked), count // 4))
    partners[linked, : count // 4] = adjacency.indices[adjacency.indptr[linked, None] + picks]
    return partners.astype(adjacency.indices.dtype)


@dataclass(eq=False, kw_only=True)
class EERM(Classifier):
    environments: int = 3
    mean_weight: float = 1.0
    edits: int = 1
    candidates: int = 16
    editor_steps: int = 1
    editor_learning_rate: float = 0.01

    shifts = CLOSED_SET_SHIFTS
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.environments": Choice((3, 5)),
        "model.mean_weight": Uniform(0.1, 3, log=True),
        "model.edits": Choice((1, 2, 5)),
        "model.editor_learning_rate": Uniform(1e-4, 1e-1, log=True),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(2, environments=self.environments)
        require_count(edits=self.edits, candidates=self.candidates, editor_steps=self.editor_steps)
        require_weight(mean_weight=self.mean_weight, editor_learning_rate=self.editor_learning_rate)

    def loss(self, task: Task) -> Callable[[], Tensor]:
        network, labels = self.network_, tensor(task.train.labels)
        editors = GraphEditors(
            task.source, self.environments, self.candidates, self.edits, self.editor_learning_rate
        )

        def loss() -> Tensor:
            for step in range(1, self.editor_steps + 1):
                graphs, log_probability = editors.sample()
                with torch.set_grad_enabled(step == self.editor_steps):
                    logits = [network(network.prepare(graph, task.train.nodes)) for graph in graphs]
                    risks = torch.stack([cross_entropy(own, labels) for own in logits])
                editors.reinforce(log_probability, risks.var().item())
            return risks.var() + self.mean_weight * risks.mean()

        return loss
