"""IDGL and IDGL-Anch (Chen et al., 2020): a graph and embeddings that refine each other in turn."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.embedding_map import keep_map
from srnc_exp.models.graph_learning.implicit import random_probes
from srnc_exp.models.graph_learning.similarity import (
    Compared,
    Similarity,
    Stored,
    WeightedCosine,
    penalty,
    propagate,
    squared_distance,
)
from srnc_exp.models.memory import require_memory
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbone import glorot
from srnc_exp.nn.ops.propagation import gcn_operator
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import Operand, SparseMatrix, drop_entries, operand, tensor
from srnc_exp.nn.training import Validator, accuracy, train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph, Prediction, Task


@dataclass(frozen=True, eq=False)
class Inputs:
    features: Operand
    compared: Compared
    initial: SparseMatrix  # the given graph, normalised
    probes: Tensor | None = None  # anchors × few, where no learned graph is stored


@dataclass(frozen=True, eq=False)
class Iteration:
    graph: Similarity
    hidden: Tensor
    logits: Tensor


class _Network(nn.Module):
    def __init__(
        self, num_features: int, num_classes: int, hidden: int, heads: int, epsilon: float
    ) -> None:
        super().__init__()
        self.first, self.second = glorot(num_features, hidden), glorot(hidden, num_classes)
        self.on_features = WeightedCosine(num_features, heads, epsilon)
        self.on_hidden = WeightedCosine(hidden, heads, epsilon)


@dataclass(eq=False, kw_only=True)
class IDGL(EpochModel):
    hidden: int = 16
    dropout: float = 0.5
    input_dropout: float = 0.5
    heads: int = 4
    epsilon: float = 0.0
    initial_weight: float = 0.8
    update_weight: float = 0.1
    smoothness: float = 0.2
    degree: float = 0.0
    sparsity: float = 0.0
    refinements: int = 10
    tolerance: float = 4e-5
    anchors_above: int = 5000
    anchors: int = 700
    probes: int = 32
    map_embeddings: bool = False

    search_space: ClassVar[SearchSpace] = {
        "model.heads": Choice((1, 2, 4, 6)),
        "model.epsilon": Uniform(0, 0.9),
        "model.initial_weight": Uniform(0.1, 0.9),
        "model.update_weight": Uniform(0.1, 0.7),
        "model.smoothness": Uniform(0, 0.5),
        "model.degree": Uniform(0, 0.1),
        "model.sparsity": Uniform(0, 0.3),
        "graph.k": Choice((5, 10, 15, 20)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(hidden=self.hidden, heads=self.heads, anchors=self.anchors)
        require_count(
            0, refinements=self.refinements, anchors_above=self.anchors_above, probes=self.probes
        )
        require_rate(dropout=self.dropout, input_dropout=self.input_dropout, epsilon=self.epsilon)
        require_rate(initial_weight=self.initial_weight, update_weight=self.update_weight)
        require_weight(smoothness=self.smoothness, degree=self.degree, sparsity=self.sparsity)
        require_weight(tolerance=self.tolerance)

    def check(self, task: Task) -> None:
        super().check(task)
        self._check_memory(task)

    def _check_memory(self, task: Task) -> None:
        size = len(task.target)
        if self._stores_no_graph(task.source):
            # Each iteration keeps its graph's factors for the backward pass.
            cure = "Lower model.heads, model.hidden or model.refinements, or use model=glam."
            require_memory("IDGL", size, self.heads * self.hidden, 4 * (self.refinements + 1), cure)
            return
        # Kept for the backward pass: each iteration's graph, and each head's share of the first.
        copies = 2 * self.refinements * (self.epsilon > 0) + self.heads + 8
        copies += (self.heads + 4) * task.source.num_features // size
        cure = "Lower model.anchors_above and model.anchors, or use model=glam."
        require_memory("IDGL", size, self._num_anchors(size), copies, cure)

    def build(self) -> None:
        num_features, num_classes = self.shape_
        network = _Network(num_features, num_classes, self.hidden, self.heads, self.epsilon)
        self.network_ = network.to(runtime.current().device)

    def fit(self, task: Task) -> None:
        self._check_memory(task)  # a text has no columns until the feature step has run
        self.shape_ = (task.source.num_features, task.num_trained)
        self.anchor_seed_ = int(runtime.generator("anchors").integers(2**31))
        self.build()
        inputs = self.prepare(task.source)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)

        def loss() -> Tensor:
            first, *later = (
                cross_entropy(step.logits[nodes], labels)
                + penalty(step.graph, inputs.compared, self.smoothness, self.degree, self.sparsity)
                for step in self.iterations(inputs)
            )
            return first + sum(later) / max(1, len(later))

        train(self.network_, loss, self.schedule, self._validator(task, inputs), "idgl")
        if self.map_embeddings:
            with torch.no_grad():
                hidden = [step.hidden for step in self.iterations(inputs)]
            keep_map("the first iteration", hidden[0], task.source.rows)
            keep_map("the last iteration", hidden[-1], task.source.rows)

    @torch.no_grad()
    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        return Prediction(self._logits(self.prepare(graph)).softmax(dim=1).cpu().numpy())

    def prepare(self, graph: Graph) -> Inputs:
        shuffled = np.random.default_rng(self.anchor_seed_).permutation(len(graph))
        anchors = np.sort(shuffled[: self._num_anchors(len(graph))])
        compared, probes = Compared(graph.features, anchors), None
        if self._stores_no_graph(graph):
            generator = torch.Generator().manual_seed(self.anchor_seed_)
            probes = random_probes(len(anchors), self.probes, generator)
        return Inputs(operand(graph.features), compared, SparseMatrix(gcn_operator(graph)), probes)

    def iterations(self, inputs: Inputs, last_only: bool = False) -> list[Iteration]:
        """A graph from the features, then graphs from the last embeddings until they settle."""
        network, training = self.network_, self.network_.training
        projected = drop_entries(inputs.features, self.input_dropout, training) @ network.first
        first: Similarity = (
            network.on_features.of_features(inputs.compared)
            if inputs.probes is None
            else network.on_features.of_counts(inputs.compared, self.probes)
        )

        @torch.no_grad()
        def outline(graph: Similarity) -> Similarity:
            """The graph, or its product with the probes, which keeps distances on average."""
            return graph if inputs.probes is None else Stored(graph @ inputs.probes)

        latest = outline(first)
        settled = self.tolerance * latest.matrix.detach().norm().item() ** 2

        def mixed(graph: Similarity, values: Tensor, given: Tensor, learned: Tensor) -> Tensor:
            """Over λ L⁰ + (1 − λ)(η f(graph) + (1 − η) f(first)), given two of the terms."""
            if graph is not first:
                learned = learned.lerp(propagate(graph, values), self.update_weight)
            return learned.lerp(given, self.initial_weight)

        known = inputs.initial @ projected, propagate(first, projected)

        def embed(graph: Similarity) -> Tensor:
            return dropout(mixed(graph, projected, *known).relu(), self.dropout, training)

        graphs: list[Similarity] = [first]
        hidden = [embed(first)]
        for _ in range(self.refinements):
            graphs.append(network.on_hidden.of_hidden(hidden[-1], inputs.compared.anchors))
            hidden.append(embed(graphs[-1]))
            previous, latest = latest, outline(graphs[-1])
            if squared_distance(previous, latest) <= settled:
                break

        if last_only:
            graphs, hidden = graphs[-1:], hidden[-1:]
        # The outputs feed no later iteration, so all cross the first graph in one product: before
        # or after the second layer, whichever is narrower.
        scores = [embedding @ network.second for embedding in hidden]
        narrow = hidden if self.hidden < self.shape_[1] else scores
        over_first = list(propagate(first, torch.hstack(narrow)).chunk(len(narrow), dim=1))
        if narrow is hidden:
            over_first = [embedding @ network.second for embedding in over_first]
        return [
            Iteration(graph, embedding, mixed(graph, score, inputs.initial @ score, learned))
            for graph, embedding, score, learned in zip(
                graphs, hidden, scores, over_first, strict=True
            )
        ]

    def _stores_no_graph(self, graph: Graph) -> bool:
        return self.probes > 0 and self.epsilon == 0 and not (graph.features < 0).sum()

    def _num_anchors(self, num_nodes: int) -> int:
        return num_nodes if num_nodes <= self.anchors_above else min(self.anchors, num_nodes)

    def _logits(self, inputs: Inputs) -> Tensor:
        return self.iterations(inputs, last_only=True)[0].logits

    def _validator(self, task: Task, source: Inputs) -> Validator | None:
        if not len(task.val):
            return None
        inputs = source if task.validation is task.source else self.prepare(task.validation)
        nodes, labels = tensor(task.val.nodes), tensor(task.val.labels)
        return lambda: accuracy(self._logits(inputs)[nodes], labels)
