"""A2GNN: "Rethinking Propagation for Unsupervised Graph Domain Adaptation" (Liu et al., 2024)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import SearchSpace, Uniform
from srnc_exp.nn.backbone import Linear
from srnc_exp.nn.ops.propagation import gcn_operator
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import Operand, SparseMatrix, operand, tensor
from srnc_exp.nn.training import train
from srnc_exp.settings import require_count, require_rate, require_weight
from srnc_exp.task import Graph, Prediction, Task

_KERNELS = 5  # Gaussian, each twice as wide as the last, the middle one as wide as the data


@dataclass(frozen=True, eq=False)
class _Domain:
    features: Operand
    operator: SparseMatrix
    hops: int


@dataclass(eq=False, kw_only=True)
class A2GNN(EpochModel):
    """One network, with few hops k on the source and many on every other graph.

    H = ReLU(Âᵏ X W₁ + b₁), and the logits are Â H W₂ + b₂. The loss is the source's cross-entropy
    plus mmd_weight · MMD(H of the source, H of the target).
    """

    hidden: int = 128
    dropout: float = 0.5
    source_hops: int = 0
    target_hops: int = 10
    mmd_weight: float = 10.0
    batch_size: int = 512

    shifts = ("cross_graph", "temporal")
    adapts = True
    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Uniform(1e-3, 3e-2, log=True),
        "model.weight_decay": Uniform(1e-4, 1e-2, log=True),
        "model.dropout": Uniform(0, 0.8),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(hidden=self.hidden, batch_size=self.batch_size)
        require_count(0, source_hops=self.source_hops, target_hops=self.target_hops)
        require_rate(dropout=self.dropout)
        require_weight(mmd_weight=self.mmd_weight)

    def build(self) -> None:
        layers = [Linear(self.shape_[0], self.hidden), Linear(self.hidden, self.shape_[1])]
        self.first, self.head = layers
        self.network_ = nn.ModuleList(layers).to(runtime.current().device)

    def fit(self, task: Task) -> None:
        features = task.source.features
        self.shape_, self.source_rows_ = (features.shape[1], task.num_trained), task.source.rows
        # The authors' decay suits features of 0 and 1, so entries get a root mean square of 1.
        self.scale_ = float(((features != 0).sum() / (features * features).sum()) ** 0.5)
        self.build()
        source, target = self._domain(task.source), self._domain(task.target)
        nodes, labels = tensor(task.train.nodes), tensor(task.train.labels)

        def loss() -> Tensor:
            sides = self._embed(source), self._embed(target)
            drawn = [side[torch.randint(len(side), (self.batch_size,))] for side in sides]
            fit = cross_entropy(self._logits(source, sides[0])[nodes], labels)
            return fit + self.mmd_weight * mmd(*drawn)

        train(self.network_, loss, self.schedule)  # the source cannot tell the target's best epoch

    @torch.no_grad()
    def predict(self, graph: Graph) -> Prediction:
        self.network_.eval()
        domain = self._domain(graph)
        return Prediction(self._logits(domain, self._embed(domain)).softmax(dim=1).cpu().numpy())

    def _domain(self, graph: Graph) -> _Domain:
        is_source = np.array_equal(graph.rows, self.source_rows_)
        hops = self.source_hops if is_source else self.target_hops
        features = operand(graph.features * self.scale_)
        return _Domain(features, SparseMatrix(gcn_operator(graph)), hops)

    def _embed(self, domain: _Domain) -> Tensor:
        hidden = domain.features @ self.first.weight
        for _ in range(domain.hops):
            hidden = domain.operator @ hidden
        return dropout((hidden + self.first.bias).relu(), self.dropout, self.network_.training)

    def _logits(self, domain: _Domain, hidden: Tensor) -> Tensor:
        return domain.operator @ (hidden @ self.head.weight) + self.head.bias


def mmd(first: Tensor, second: Tensor) -> Tensor:
    """The squared maximum mean discrepancy of two samples of one size, summed over the kernels."""
    points = torch.cat([first, second])
    count, lengths = len(points), points.square().sum(dim=1)
    distances = torch.addmm(lengths + lengths[:, None], points, points.T, alpha=-2)
    widest = distances.detach().sum() / (count**2 - count) * 2 ** (_KERNELS // 2)
    kernel = (distances / -widest.clamp_min(1e-12)).exp()
    signs = torch.cat([first.new_ones(len(first)), -second.new_ones(len(second))]) / len(first)
    total = signs @ kernel @ signs
    for _ in range(_KERNELS - 1):
        kernel = kernel.square()  # half the width
        total = total + signs @ kernel @ signs
    return total
