"""IDGL's learned graphs: weighted cosine similarity to every node, or to a sample of anchors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from srnc_exp.models.graph_learning.implicit import Implicit
from srnc_exp.nn.backbone import glorot
from srnc_exp.nn.ops.sparse import Operand, operand, tensor
from srnc_exp.numerics.scaling import dense, reciprocal, scale_rows
from srnc_exp.task import Matrix

_TINY = 1e-8


class Compared:
    """Features that may be sparse, laid out once for comparing each node with each anchor."""

    def __init__(self, features: Matrix, anchors: np.ndarray) -> None:
        # Rows that sum to one, as the authors' smoothness weights assume. Cosines do not mind.
        features = scale_rows(features, reciprocal(abs(features).sum(axis=1)))
        squares = features * features
        self.rows, self.squares = operand(features), operand(squares)
        self.anchors, self._of_anchors = tensor(anchors), features[anchors]
        self.anchor_rows = operand(self._of_anchors)
        self.anchor_squares = tensor(squares.sum(axis=1)[anchors]).float()

    @cached_property
    def anchor_columns(self) -> Tensor:
        return tensor(dense(self._of_anchors).T)

    @cached_property
    def anchor_distances(self) -> Tensor:
        """Squared, anchors × anchors."""
        inner = self.anchor_rows @ self.anchor_columns
        return self.anchor_squares[:, None] + self.anchor_squares - 2 * inner


@dataclass(frozen=True, eq=False)
class Stored:
    """Similarities, nodes × anchors, as a matrix."""

    matrix: Tensor

    @property
    def shape(self) -> tuple[int, int]:
        return self.matrix.shape[0], self.matrix.shape[1]

    @property
    def T(self) -> Stored:
        return Stored(self.matrix.T)

    def __matmul__(self, values: Tensor) -> Tensor:
        return self.matrix @ values

    def through(self, weights: Tensor) -> Stored:
        """Sᵀ diag(weights) S."""
        return Stored(self.matrix.T @ (self.matrix * weights))

    def energy(self, features: Compared) -> Tensor:
        """½ Σ Sᵢⱼ ‖xᵢ − xⱼ‖², of symmetric similarities among the anchors."""
        return self.matrix.flatten() @ features.anchor_distances.flatten() / 2

    def squared_norm(self) -> Tensor:
        return self.matrix.square().sum()


@dataclass(frozen=True, eq=False)
class Factored:
    """The same, as `left` times the transpose of `right`, both narrow."""

    left: Tensor
    right: Tensor

    @property
    def matrix(self) -> Tensor:
        return self.left @ self.right.T

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    @property
    def T(self) -> Factored:
        return Factored(self.right, self.left)

    def __matmul__(self, values: Tensor) -> Tensor:
        return self.left @ (self.right.T @ values)

    def through(self, weights: Tensor) -> Factored:
        return Factored(self.right @ (self.left.T @ (self.left * weights)), self.right)

    def energy(self, features: Compared) -> Tensor:
        columns = features.anchor_rows.T
        own = features.anchor_squares @ self.left @ self.right.sum(dim=0)
        return own - ((columns @ self.left) * (columns @ self.right)).sum()

    def squared_norm(self) -> Tensor:
        return ((self.left.T @ self.left) * (self.right.T @ self.right)).sum()


Similarity: TypeAlias = Stored | Factored | Implicit


@torch.no_grad()
def squared_distance(one: Similarity, other: Similarity) -> float:
    if not (isinstance(one, Factored) and isinstance(other, Factored)):
        return torch.dist(one.matrix, other.matrix).item() ** 2
    left, right = torch.hstack([one.left, -other.left]), torch.hstack([one.right, other.right])
    return Factored(left.double(), right.double()).squared_norm().item()


class WeightedCosine(nn.Module):
    """The mean over heads of cos(w ⊙ vᵢ, w ⊙ vⱼ), set to zero up to ε; nodes × anchors."""

    def __init__(self, width: int, heads: int, epsilon: float) -> None:
        super().__init__()
        self.weight, self.epsilon = glorot(heads, width), epsilon

    def of_hidden(self, hidden: Tensor, anchors: Tensor) -> Similarity:
        """For the output of a ReLU. No cosine is then negative, so ε = 0 removes nothing."""
        # With the heads side by side, one product sums their cosines.
        unit = normalize(hidden[:, None] * self.weight, dim=2).flatten(1)
        cosines = Factored(unit, unit[anchors] / len(self.weight))
        return (
            Stored(torch.threshold_(cosines.matrix, self.epsilon, 0)) if self.epsilon else cosines
        )

    def of_features(self, features: Compared) -> Stored:
        shares, scales = self._factors(features)
        total = scales.new_zeros(())
        for weights, scale in zip(shares, scales.T, strict=True):
            columns = features.anchor_columns * weights[:, None] * scale[features.anchors]
            total = total.addcmul(features.rows @ columns, scale[:, None])
        return Stored(torch.threshold_(total, self.epsilon, 0))

    def of_counts(self, features: Compared, probes: int) -> Implicit:
        """For ε = 0 and no negative feature. Nothing is cut then, so the factors are enough."""
        shares, scales = self._factors(features)
        nodes, anchors = (features.rows, scales), (features.anchor_rows, scales[features.anchors])
        return Implicit(
            (len(scales), len(features.anchors)),
            partial(_through_features, nodes, shares, anchors),
            partial(_through_features, anchors, shares, nodes),
            probes,
        )

    def _factors(self, features: Compared) -> tuple[Tensor, Tensor]:
        """Each head's weight on each feature, and 1 / length of each node under each head."""
        squared = self.weight.square()
        lengths = features.squares @ squared.T
        scales = torch.where(lengths > 0, lengths.clamp_min(_TINY).rsqrt(), 0)
        return squared / len(squared), scales


def _through_features(
    receivers: tuple[Operand, Tensor],
    shares: Tensor,
    senders: tuple[Operand, Tensor],
    values: Tensor,
) -> Tensor:
    """The sum over heads of D X W² Yᵀ E `values`, from the right. D and E hold the scales."""
    (rows, scales), (sender_rows, sender_scales) = receivers, senders
    total = values.new_zeros(())
    for head, weights in enumerate(shares):
        per_feature = sender_rows.T @ (values * sender_scales[:, head, None])
        total = total.addcmul(rows @ (per_feature * weights[:, None]), scales[:, head, None])
    return total


def propagate(similarity: Similarity, values: Tensor) -> Tensor:
    """Over the row-normalised similarities; or, with anchors, from node to anchor to node."""
    if _is_anchored(similarity):
        values = _weighted_means(similarity.T, values)
    return _weighted_means(similarity, values)


def penalty(
    graph: Similarity, features: Compared, smoothness: float, degree: float, sparsity: float
) -> Tensor:
    """The graph's regulariser; with anchors, that of the anchor graph Rᵀ Δ⁻¹ R."""
    ones = features.anchor_squares.new_ones(graph.shape[0], 1)
    total, num_anchors = ones.new_zeros(()), graph.shape[1]
    if degree:  # these column sums are also the anchor graph's degrees
        total = total - degree * (graph.T @ ones + _TINY).log().mean()
    if _is_anchored(graph) and (smoothness or sparsity):
        graph = graph.through(1 / (graph @ ones[:num_anchors]).clamp_min(_TINY))
    if smoothness:
        total = total + smoothness * graph.energy(features) / num_anchors**2
    if sparsity:
        total = total + sparsity * graph.squared_norm() / num_anchors**2
    return total


def _is_anchored(similarity: Similarity) -> bool:
    return similarity.shape[1] < similarity.shape[0]


def _weighted_means(weights: Similarity, values: Tensor) -> Tensor:
    # A column of ones gives the row sums in the same pass over the large matrix.
    sums = weights @ torch.cat([values, torch.ones_like(values[:, :1])], dim=1)
    return sums[:, :-1] / sums[:, -1:].clamp_min(_TINY)
