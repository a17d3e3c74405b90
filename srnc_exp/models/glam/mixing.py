"""GLAM's graph (Equation 10): affinity edges mixed with the cropped kNN graph."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from srnc_exp.nn.ops.random import dropout_mask
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor
from srnc_exp.numerics.scaling import reciprocal, scale_rows

CROPS = ("outgoing", "incoming", "none")
# The axis that is summed, and the power of the degree by which receivers and senders are scaled.
DEGREES = {"mean": (1, -1.0, 0.0), "received": (1, -0.5, -0.5), "sent": (0, -0.5, -0.5)}


def cropped(adjacency: sp.csr_array, anchors: np.ndarray, crop: str) -> sp.csr_array:
    """Without the edges along which anchors send (`outgoing`) or receive (`incoming`)."""
    if crop == "none":
        return adjacency
    kept = np.ones(adjacency.shape[0], np.float32)
    kept[anchors] = 0
    mask = sp.diags_array(kept, format="csr")
    return adjacency @ mask if crop == "outgoing" else mask @ adjacency


@dataclass(frozen=True, eq=False)
class MixedOperator:
    """The normalised GCN operator of the mix, applied without building the matrix."""

    fixed: SparseMatrix  # the weighted kNN edges and the self-loops
    partners: Tensor  # each node's anchor
    affinity_weight: float
    receiving: Tensor  # a power of the degree, nodes × 1
    sending: Tensor
    anchors: Tensor
    slack: Tensor | None = None  # nodes × anchors of zeros, by which a gradient reaches the draws

    def __matmul__(self, values: Tensor) -> Tensor:
        values = values * self.sending
        mixed = self.fixed @ values
        # index_add_ is four times slower when it is given a factor.
        linked = values.index_select(0, self.partners).index_add_(0, self.partners, values)
        mixed.add_(linked, alpha=self.affinity_weight)
        if self.slack is not None:
            values, weight = values.detach(), self.affinity_weight
            mixed.add_(self.slack @ values[self.anchors], alpha=weight)
            mixed.index_add_(0, self.anchors, self.slack.T @ values, alpha=weight)
        return mixed * self.receiving


class Mixer:
    """The part of the mix that stays the same while the affinity edges are drawn anew."""

    def __init__(
        self,
        knn: sp.csr_array,
        anchors: np.ndarray,
        affinity_weight: float,
        crop: str,
        self_loop: float = 1.0,
        average_knn: bool = False,
        degrees: str = "received",
    ) -> None:
        if average_knn:
            knn = scale_rows(knn, reciprocal(knn.sum(axis=1)))
        self.knn = cropped(knn, anchors, crop) * np.float32(1 - affinity_weight)
        self.anchors, self.affinity_weight = tensor(anchors), affinity_weight
        self._loops = sp.eye_array(knn.shape[0], dtype=np.float32, format="csr") * self_loop
        fixed = sp.csr_array(self.knn + self._loops)
        self._axis, *self._powers = DEGREES[degrees]
        self._is_loop = tensor(fixed.tocoo().row == fixed.indices)
        self._fixed, self._degrees = SparseMatrix(fixed), tensor(fixed.sum(axis=self._axis))

    def operator(
        self, choices: Tensor, slack: Tensor | None = None, edge_dropout: float = 0
    ) -> MixedOperator:
        partners, fixed = self.anchors[choices], self._fixed
        if edge_dropout:
            kept = dropout_mask(fixed.values, edge_dropout).masked_fill_(self._is_loop, 1)
            fixed = fixed.with_values(fixed.values * kept)
        affinity_degrees = 1 + torch.bincount(partners, minlength=len(partners))
        if slack is not None:
            affinity_degrees = affinity_degrees.float().index_add(0, self.anchors, slack.sum(dim=0))
        degrees = (self._degrees + self.affinity_weight * affinity_degrees).unsqueeze(1)
        receiving, sending = (degrees**power for power in self._powers)
        return MixedOperator(
            fixed, partners, self.affinity_weight, receiving, sending, self.anchors, slack
        )

    def adjacency(self, choices: Tensor, linked: np.ndarray) -> sp.csr_array:
        """The mix as a matrix, in which only the `linked` nodes have their affinity edge."""
        partners = self.anchors[choices].cpu().numpy()
        nodes = np.flatnonzero(linked & (partners != np.arange(len(partners))))
        weights = np.full(len(nodes), self.affinity_weight, np.float32)
        ends = (nodes.astype(np.int32), partners[nodes].astype(np.int32))
        affinity = sp.csr_array((weights, ends), self.knn.shape)
        return sp.csr_array(self.knn + affinity + affinity.T)

    def normalized(self, mix: sp.csr_array) -> sp.csr_array:
        """What the GCN multiplies by, for a matrix from `adjacency`."""
        looped = mix + self._loops
        degrees = looped.sum(axis=self._axis)
        receiving, sending = (
            sp.diags_array(degrees**power, format="csr") for power in self._powers
        )
        return receiving @ looped @ sending
