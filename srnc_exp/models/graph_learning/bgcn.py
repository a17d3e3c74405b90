"""The Bayesian GCN (Zhang et al., 2019): the given graph is one draw from a block model."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import scipy.sparse as sp
import torch
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.errors import require
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.models.transductive import Transductive
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.ops.pairs import edge_pairs, ends
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Task

_BLOCK_LEARNING_RATE = 0.01  # small: the fit should stay near what the classifier found


@dataclass(frozen=True, eq=False)
class BlockModel:
    """An assortative mixed-membership block model: P(edge ab) = δ + Σₖ βₖ π_ak π_bk."""

    memberships: np.ndarray  # π, nodes × communities
    strengths: np.ndarray  # β
    background: float  # δ

    @classmethod
    def fit(
        cls, edges: sp.csr_array, start: np.ndarray, background: float, steps: int
    ) -> "BlockModel":
        """Climb the likelihood from the memberships `start`.

        Edges are rare, so log(1 − p) is taken as −p, whose sum over all pairs has a closed form.
        """
        pairs = edge_pairs(sp.csr_array(sp.triu(edges + edges.T)))
        first, second = ends(tensor(start), pairs)
        densities = 2 * ((first * second).sum(dim=0) + 1) / (tensor(start).sum(dim=0) + 1).square()
        logits, log_strengths = (
            p.clamp_min(1e-8).log().requires_grad_() for p in (tensor(start), densities)
        )
        optimizer = Adam([logits, log_strengths], _BLOCK_LEARNING_RATE)
        for _ in range(steps):
            memberships, strengths = logits.softmax(dim=1), log_strengths.exp()
            first, second = ends(memberships, pairs)
            expected = memberships.sum(dim=0).square() @ strengths / 2
            (expected - ((first * second) @ strengths + background).log().sum()).backward()
            optimizer.step()
        fitted = (p.detach().cpu().numpy() for p in (logits.softmax(dim=1), log_strengths.exp()))
        return cls(next(fitted), next(fitted), background)

    def sample(self, generator: np.random.Generator) -> sp.csr_array:
        """A graph with each node in its likeliest community, in time that grows with its edges."""
        community = self.memberships.argmax(axis=1)
        groups = [(np.flatnonzero(community == k), rate) for k, rate in enumerate(self.strengths)]
        links = [
            generator.choice(nodes, (2, generator.poisson(min(rate, 1) * len(nodes) ** 2 / 2)))
            for nodes, rate in [*groups, (np.arange(len(community)), self.background)]
        ]
        senders, receivers = np.hstack(links)
        return undirected(senders, receivers, len(community))


@dataclass(eq=False, kw_only=True)
class BGCN(Transductive, Classifier):
    """After a plain GCN, training goes on over sampled graphs, and dropout samples are averaged."""

    graph_samples: int = 100
    averaged: int = 60
    refit_every: int = 20
    block_steps: int = 5
    background_degree: float = 0.3

    can_sample = False
    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Choice((0.005, 0.01, 0.02)),
        "backbone.hidden": Choice((16, 32, 64, 128)),
        "model.block_steps": Choice((0, 5, 10, 20, 40)),
        "graph.k": Choice((5, 10, 15, 20)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(
            graph_samples=self.graph_samples, averaged=self.averaged, refit_every=self.refit_every
        )
        require_count(0, block_steps=self.block_steps)
        require_weight(background_degree=self.background_degree)
        require(self.background_degree > 0, "background_degree must be above 0.")

    def fit(self, task: Task) -> None:
        Classifier.fit(self, task)
        Transductive.fit(self, task)

    def label(self, task: Task) -> np.ndarray:
        graph, network, generator = task.source, self.network_, runtime.generator("graphs")
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)
        optimizer = Adam(network.parameters(), self.learning_rate, self.weight_decay)
        start, background = network.probabilities(graph), self.background_degree / len(graph)
        total = torch.zeros(len(graph), task.num_trained, device=nodes.device)
        for step in range(self.graph_samples):
            if step % self.refit_every == 0:
                blocks = BlockModel.fit(graph.edges, start, background, self.block_steps)
                start = blocks.memberships
            sampled = replace(graph, adjacency=blocks.sample(generator))
            logits = network.train()(network.prepare(sampled))
            loss = cross_entropy(logits[nodes], labels)
            loss.backward()
            optimizer.step()
            if step >= self.graph_samples - self.averaged:
                total += logits.detach().softmax(dim=1)
            runtime.log("sampled graphs", step + 1, self.graph_samples, loss=loss.item())
        return (total / total.sum(dim=1, keepdim=True)).cpu().numpy()
