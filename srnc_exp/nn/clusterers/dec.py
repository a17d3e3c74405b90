"""Deep embedded clustering (Xie, Girshick and Farhadi, 2016), started from a DGI encoder."""

from collections.abc import Callable
from dataclasses import astuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import kl_div

from srnc_exp import runtime
from srnc_exp.nn.backbones.dgi import Encoder
from srnc_exp.nn.clusterers.base import Clusterer
from srnc_exp.nn.ops.propagation import FirstLayerInput, first_layer_input
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.pretraining import pretrain_once
from srnc_exp.nn.training import Schedule, train
from srnc_exp.settings import require_rate, require_weight
from srnc_exp.task import Graph


class StudentT(nn.Module):
    """Logits whose softmax is Equation 1: (1 + ‖z − μ‖² / α)^(−(α + 1) / 2), normalised."""

    def __init__(self, size: int, num_clusters: int, freedom: float) -> None:
        super().__init__()
        self.centres, self.freedom = nn.Parameter(torch.zeros(num_clusters, size)), freedom

    def forward(self, points: Tensor) -> Tensor:
        lengths = points.square().sum(dim=1, keepdim=True) + self.centres.square().sum(dim=1)
        distances = torch.addmm(lengths, points, self.centres.T, alpha=-2).clamp(min=0)
        return (distances / self.freedom).log1p() * -(self.freedom + 1) / 2


def self_training_loss(logits: Tensor) -> Tensor:
    """Equations 2 and 3: KL from the memberships, squared and divided by their clusters' sizes."""
    logs = logits.log_softmax(dim=1)
    target = (2 * logs - logs.logsumexp(dim=0)).detach().log_softmax(dim=1)
    return kl_div(logs, target, reduction="batchmean", log_target=True)


class DEC(Clusterer):
    """k-means places the centres among DGI's embeddings; then both centres and encoder learn."""

    head: StudentT

    def __init__(
        self,
        num_features: int,
        num_clusters: int,
        freedom: float = 20.0,
        dropout: float = 0.5,
        epochs: int = 100,
        learning_rate: float = 0.01,
        encoder_size: int = 128,
        encoder_epochs: int = 1000,
        encoder_patience: int | None = 20,
        encoder_learning_rate: float = 0.001,
        encoder_seed: int | None = None,
    ) -> None:
        super().__init__()
        require_weight(freedom=freedom)
        require_rate(dropout=dropout)
        schedule = Schedule(encoder_epochs, encoder_patience, encoder_learning_rate)
        self.encoder = Encoder(num_features, encoder_size, schedule, encoder_seed).requires_grad_()
        self.head = StudentT(encoder_size, num_clusters, max(freedom, 1e-6))
        self.embedding_size, self.dropout = encoder_size, dropout
        self.schedule = Schedule(epochs, None, learning_rate, weight_decay=0)

    def prepare(self, graph: Graph, nodes: np.ndarray | None = None) -> FirstLayerInput:
        return first_layer_input(graph, nodes)

    def embed(self, inputs: FirstLayerInput) -> Tensor:
        weight = self.encoder.linear.weight
        return self.encoder.activate(inputs.times(weight, self.dropout, self.training))

    def pretrain(self, graph: Graph) -> None:
        self.encoder.pretrain(graph)
        self.encoder.requires_grad_()

        def fit() -> None:
            inputs = self.prepare(graph)
            self._place_centres(inputs)
            train(self, lambda: self_training_loss(self(inputs)), self.schedule, stage="clusters")

        settings = [self.head.freedom, self.dropout, astuple(self.schedule)]
        pretrain_once("dec", self, graph, settings, fit)

    def objective(self, graph: Graph) -> Callable[[Tensor], Tensor]:
        return self_training_loss

    @torch.no_grad()
    def _place_centres(self, inputs: FirstLayerInput) -> None:
        from sklearn.cluster import KMeans

        points, centres = self.eval().embed(inputs).cpu().numpy(), self.head.centres
        seed = int(runtime.generator("k-means").integers(2**31))
        found = KMeans(min(len(centres), len(points)), n_init=3, random_state=seed).fit(points)
        centres[: found.n_clusters] = tensor(found.cluster_centers_)
