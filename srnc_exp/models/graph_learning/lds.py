"""LDS (Franceschi et al., 2019): edge probabilities as hyperparameters of a GCN's training."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from srnc_exp import runtime
from srnc_exp.errors import TrainingDiverged, require
from srnc_exp.models.graph_learning.edge_distribution import EdgeDistribution, SampledGraph
from srnc_exp.models.memory import require_memory
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.models.transductive import Transductive
from srnc_exp.nn.backbone import glorot
from srnc_exp.nn.ops.random import dropout_mask
from srnc_exp.nn.ops.sparse import drop_entries, operand, tensor
from srnc_exp.nn.training import accuracy
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Task

_LEAST_DECREASE = 1e-3  # of the inner loss, as a share of it
_RATE_DECAY = 1e-3  # per step on the edges


class UnrolledGCN:
    """A two-layer GCN trained by Adam, in steps that can be differentiated."""

    def __init__(self, task: Task, settings: "LDS") -> None:
        self.features, self.settings = operand(task.source.features), settings
        self.nodes = tensor(task.train.nodes)
        self.targets = one_hot(tensor(task.train.labels), task.num_trained).float()
        sizes = task.source.num_features, settings.hidden, task.num_trained
        self.weights = [glorot(*shape).to(self.nodes.device) for shape in itertools.pairwise(sizes)]
        self.means = [torch.zeros_like(weight) for weight in self.weights]
        self.squares = [torch.zeros_like(weight) for weight in self.weights]
        self.steps = 0

    def logits(self, graph: SampledGraph) -> Tensor:
        first, second = self.weights
        return graph @ ((graph @ (self.features @ first)).relu() @ second)

    def gradients(self, graph: SampledGraph) -> tuple[float, list[Tensor]]:
        """The training loss, and its gradients written out, so that `graph` sees their products."""
        (first, second), rate, decay = (
            self.weights,
            self.settings.dropout,
            self.settings.weight_decay,
        )
        features = drop_entries(self.features, rate, True)
        summed = graph @ (features @ first)
        gate = (summed > 0) * dropout_mask(summed, rate)
        hidden = summed * gate
        logits = graph @ (hidden @ second)
        errors = (logits[self.nodes].softmax(dim=1) - self.targets) / len(self.nodes)
        spread = graph @ torch.zeros_like(logits).index_copy(0, self.nodes, errors)
        into_first = features.T @ (graph @ (spread @ second.T * gate))
        loss = cross_entropy(logits[self.nodes], self.targets) + decay * first.square().sum() / 2
        return loss.item(), [into_first + decay * first, hidden.T @ spread]

    def step(self, graph: SampledGraph) -> float:
        loss, gradients = self.gradients(graph)
        if not math.isfinite(loss):
            raise TrainingDiverged(f"LDS's loss became {loss}. A lower learning rate may help.")
        self.steps += 1
        rate = self.settings.learning_rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for i, gradient in enumerate(gradients):
            self.means[i] = self.means[i].lerp(gradient, 0.1)
            self.squares[i] = self.squares[i].lerp(gradient.square(), 0.001)
            # The constant is under the root, whose slope at zero would be infinite.
            self.weights[i] = (
                self.weights[i] - rate * self.means[i] * (self.squares[i] + 1e-12).rsqrt()
            )
        return loss

    def truncate(self) -> None:
        """Forget how the state came about, so that the next hypergradient stops here."""
        self.weights = [weight.detach().requires_grad_() for weight in self.weights]
        self.means = [mean.detach() for mean in self.means]
        self.squares = [square.detach() for square in self.squares]


@dataclass(eq=False, kw_only=True)
class LDS(Transductive, EpochModel):
    """An epoch trains a new GCN. Every `unroll` steps, the edges descend a validation loss.

    Half of the validation nodes give that loss, and the other half choose the epoch.
    """

    hidden: int = 16
    dropout: float = 0.5
    edge_learning_rate: float = 1.0
    unroll: int = 5
    inner_steps: int = 400
    inner_patience: int = 20
    samples: int = 16

    needs_validation: ClassVar[bool] = True
    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Choice((0.005, 0.01, 0.02)),
        "model.edge_learning_rate": Choice((0.1, 1.0)),
        "graph.k": Choice((5, 10, 15, 20)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(
            hidden=self.hidden,
            unroll=self.unroll,
            inner_steps=self.inner_steps,
            inner_patience=self.inner_patience,
            samples=self.samples,
        )
        require_rate(dropout=self.dropout)
        require_weight(edge_learning_rate=self.edge_learning_rate)

    def check(self, task: Task) -> None:
        super().check(task)
        require(
            (task.val.labels < task.num_trained).sum() >= 2,
            "LDS learns its edges from validation labels, and this run has fewer than two. "
            "Label some validation nodes, or use model=glam.",
        )
        size = len(task.source)
        require_memory("LDS", size, size, 1.5, "Use model=glam, which stores no such matrix.")

    def label(self, task: Task) -> np.ndarray:
        usable = np.flatnonzero(task.val.labels < task.num_trained)
        fitting, stopping = (
            (tensor(task.val.nodes[half]), tensor(task.val.labels[half]))
            for half in np.array_split(runtime.generator("halves").permutation(usable), 2)
        )
        edges = EdgeDistribution(task.source.edges)
        rates = (self.edge_learning_rate / (1 + _RATE_DECAY * step) for step in itertools.count())
        best_score, best_epoch = -math.inf, 0
        for epoch in range(1, self.epochs + 1):
            network = UnrolledGCN(task, self)
            for graphs in self._windows(network, edges):
                graphs.append(SampledGraph(edges.sample()))
                loss = cross_entropy(network.logits(graphs[-1])[fitting[0]], fitting[1])
                edges.descend(loss, graphs, next(rates))
            expected = self._expected_output(network, edges)
            score = accuracy(expected[stopping[0]].clamp_min(1e-12).log(), stopping[1])
            runtime.log("lds", epoch, self.epochs, loss=loss.item(), val_micro_f1=score)
            if score > best_score:
                best_score, best_epoch, best = score, epoch, expected
            if self.patience and epoch - best_epoch >= self.patience:
                break
        return best.cpu().numpy()

    def _windows(
        self, network: UnrolledGCN, edges: EdgeDistribution
    ) -> Iterator[list[SampledGraph]]:
        """Train until the loss stalls, and yield the graphs of each `unroll` steps."""
        least, least_step = math.inf, 0
        while network.steps < min(self.inner_steps, least_step + self.inner_patience):
            network.truncate()
            graphs = [SampledGraph(edges.sample()) for _ in range(self.unroll)]
            for graph in graphs:
                if (loss := network.step(graph)) < least * (1 - _LEAST_DECREASE):
                    least, least_step = loss, network.steps
            yield graphs

    @torch.no_grad()
    def _expected_output(self, network: UnrolledGCN, edges: EdgeDistribution) -> Tensor:
        draws = [network.logits(SampledGraph(edges.sample())) for _ in range(self.samples)]
        return torch.stack(draws).softmax(dim=2).mean(dim=0)
