"""OpenWGL: Open-World Graph Learning (Wu, Pan and Zhu, 2020)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, softplus

from srnc_exp import runtime
from srnc_exp.models.open_set.ths import THS
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbone import Backbone, Linear
from srnc_exp.nn.ops.pattern import CACHED_ROWS
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Graph, Task


class VariationalNetwork(Backbone):
    """An encoder that gives each node a Gaussian, and a linear classifier of its samples."""

    head: Linear
    noise: Tensor

    def __init__(self, encoder: Backbone, latent: int, num_classes: int, samples: int) -> None:
        super().__init__()
        self.encoder, self.head, self.embedding_size = encoder, Linear(latent, num_classes), latent
        # Drawn once, so that a saved model gives the same answer every time.
        self.register_buffer("noise", torch.randn(samples, latent))

    def pretrain(self, graph: Graph) -> None:
        self.encoder.pretrain(graph)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> Any:
        return self.encoder.prepare(graph, nodes)

    def posterior(self, inputs: Any) -> list[Tensor]:
        """The means and the logarithms of the deviations, each nodes × latent."""
        return list(self.encoder(inputs).tensor_split(2, dim=1))

    def embed(self, inputs: Any) -> Tensor:
        return self.posterior(inputs)[0]

    def forward(self, inputs: Any) -> Tensor:
        """The logarithm of the class probabilities, averaged over the latent samples."""
        scattered = self.head.weight.T[:, None] * self.noise  # classes × samples × latent
        averages = []
        blocks = (part.split(CACHED_ROWS) for part in self.posterior(inputs))
        for mean, log_deviation in zip(*blocks, strict=True):
            logits = self.head(mean).T[:, None] + scattered @ log_deviation.exp().T
            averages.append(logits.softmax(dim=0).mean(dim=1).T)
        return torch.cat(averages).log()


@dataclass(eq=False, kw_only=True)
class OpenWGL(THS):
    """A variational graph autoencoder whose classifier learns to stay unsure of strange nodes."""

    latent: int = 16
    samples: int = 100
    uncertainty_weight: float = 1.0
    reconstruction_weight: float = 1.0
    prior_weight: float = 1.0

    adapts = True
    search_space: ClassVar[SearchSpace] = THS.search_space | {
        "model.latent": Choice((16, 32, 64)),
        "model.uncertainty_weight": Uniform(0.1, 10, log=True),
        "model.reconstruction_weight": Uniform(0.1, 10, log=True),
        "model.prior_weight": Uniform(0.01, 1, log=True),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(latent=self.latent, samples=self.samples)
        require_weight(
            uncertainty_weight=self.uncertainty_weight,
            reconstruction_weight=self.reconstruction_weight,
            prior_weight=self.prior_weight,
        )

    def build(self) -> None:
        num_features, num_classes = self.shape_
        encoder = self.backbone(num_features, 2 * self.latent)
        network = VariationalNetwork(encoder, self.latent, num_classes, self.samples)
        self.network_: VariationalNetwork = network.to(runtime.current().device)

    def loss(self, task: Task) -> Callable[[], Tensor]:
        graph, network = task.source, self.network_
        inputs, edges = network.prepare(graph), tensor(np.stack(graph.edges.nonzero())).long()
        labelled, labels = tensor(task.train.nodes), tensor(task.train.labels)
        unlabelled = tensor(np.setdiff1d(np.arange(len(graph)), task.train.nodes))

        def loss() -> Tensor:
            mean, log_deviation = network.posterior(inputs)
            latent = mean + log_deviation.exp() * torch.randn_like(mean)
            logits = network.head(latent)
            # As many edges as nodes estimate the reconstruction well, at a cost that is bounded.
            drawn = torch.randperm(edges.shape[1], device=edges.device)[: len(graph)]
            links = edges[:, drawn]
            random_pairs = torch.randint_like(links, len(graph))
            return (
                cross_entropy(logits[labelled], labels)
                + self.uncertainty_weight * class_uncertainty(logits.index_select(0, unlabelled))
                + self.reconstruction_weight * reconstruction(latent, links, random_pairs)
                + self.prior_weight * prior_divergence(mean, log_deviation)
            )

        return loss


def class_uncertainty(logits: Tensor) -> Tensor:
    """The mean of p log p over the nodes that no class has won. Lowering it raises entropy."""
    logs = logits.log_softmax(dim=1)
    # Of two classes one always has half, so the bar is higher there.
    unsure = logs.amax(dim=1) < math.log(max(0.5, 1.5 / logits.shape[1]))
    return ((logs.exp() * logs).mean(dim=1) * unsure).sum() / unsure.sum().clamp(min=1)


def reconstruction(latent: Tensor, links: Tensor, random_pairs: Tensor) -> Tensor:
    """The inner-product decoder's cross-entropy. Both sets of pairs are 2 × pairs."""
    linked, unlinked = (
        (latent.index_select(0, pairs[0]) * latent.index_select(0, pairs[1])).sum(dim=1)
        for pairs in (links, random_pairs)
    )
    return (softplus(-linked).sum() + softplus(unlinked).sum()) / max(links.shape[1], 1)


def prior_divergence(mean: Tensor, log_deviation: Tensor) -> Tensor:
    """KL from the standard normal, per node and dimension."""
    return (((2 * log_deviation).exp() + mean.square() - 1) / 2 - log_deviation).mean()
