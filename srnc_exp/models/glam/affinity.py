"""GLAM's label-affinity model (Equations 4 to 9): which labelled node is each node most like?"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from srnc_exp.nn.backbone import glorot
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.nn.ops.random import dropout
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.task import Labelled, Matrix

_BLOCK_ROWS = 4096


def balanced_sample(labelled: Labelled, most: int, generator: np.random.Generator) -> Labelled:
    """All of the nodes or, past `most` of them, a sample as even over classes as can be."""
    if len(labelled) <= most:
        return labelled
    order = generator.permutation(len(labelled))
    order = order[np.argsort(labelled.labels[order], kind="stable")]
    grouped = labelled.labels[order]
    rank_in_class = np.arange(len(order)) - np.searchsorted(grouped, grouped)
    kept = np.sort(order[np.argsort(rank_in_class, kind="stable")[:most]])
    return Labelled(labelled.nodes[kept], labelled.labels[kept])


def affinity_targets(labelled: Labelled, anchors: Labelled) -> np.ndarray:
    """Equation 8, normalised: even over the other anchors of a node's class, if there are any."""
    same = labelled.labels[:, None] == anchors.labels
    same &= labelled.nodes[:, None] != anchors.nodes
    return (same / np.maximum(same.sum(axis=1, keepdims=True), 1)).astype(np.float32)


class AffinityNetwork(nn.Module):
    """Logits of Equation 4, nodes × anchors. For a whole graph they come in blocks of rows."""

    centre: Tensor
    gain: Tensor

    def __init__(self, num_features: int, num_anchors: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.first, self.second = glorot(num_features, hidden), glorot(hidden, num_anchors)
        self.dropout = dropout
        self.register_buffer("centre", torch.zeros(num_features))
        self.register_buffer("gain", torch.ones(()))

    def standardise(self, anchors: Matrix) -> None:
        """Boosted rows are nearly parallel, and a network with no bias is slow to part them."""
        centre = anchors.mean(axis=0)
        variance = (anchors * anchors).sum() / anchors.shape[0] - centre @ centre
        self.centre.copy_(tensor(centre.astype(np.float32)))
        self.gain.fill_(float(max(variance, 1e-6)) ** -0.5)

    def forward(self, features: Descriptors) -> Tensor:
        return self._hidden(features) @ self.second

    @torch.no_grad()
    def likeliest(self, features: Descriptors) -> Tensor:
        """Each node's anchor by Equation 5."""
        return torch.cat([_likeliest(logits) for logits in self._blocks(features)])

    @torch.no_grad()
    def draw(self, features: Descriptors, spread: float | None) -> Tensor:
        """Each node's anchor by a Gumbel-softmax sample."""
        return torch.cat([_sample(_softened(logits, spread)) for logits in self._blocks(features)])

    def relax(
        self, features: Descriptors, spread: float | None, temperature: float
    ) -> tuple[Tensor, Tensor]:
        """Straight-through Gumbel-softmax: the draws, and zeros with the soft sample's gradient."""
        logits = _softened(self(features), spread)
        noisy = logits - torch.empty_like(logits).exponential_().clamp_min_(1e-20).log_()
        soft = (noisy / temperature).softmax(dim=1)
        return noisy.argmax(dim=1), soft - soft.detach()

    @torch.no_grad()
    def confidence(self, features: Descriptors, anchor_labels: Tensor) -> Tensor:
        """The largest share of a node's affinity that goes to one class."""
        classes = nn.functional.one_hot(anchor_labels).float()
        return torch.cat([(z.softmax(dim=1) @ classes).amax(dim=1) for z in self._blocks(features)])

    def _hidden(self, features: Descriptors) -> Tensor:
        hidden = features.times(self.first, self.dropout, self.training)
        hidden = (hidden - self.centre @ self.first) * self.gain
        return dropout(hidden.relu_(), self.dropout, self.training)

    def _blocks(self, features: Descriptors) -> Iterator[Tensor]:
        return (block @ self.second for block in self._hidden(features).split(_BLOCK_ROWS))


def _softened(logits: Tensor, spread: float | None) -> Tensor:
    """With that standard deviation in each row."""
    if spread is None:
        return logits
    centred = logits - logits.mean(dim=1, keepdim=True)
    return centred * (spread * (centred.square().mean(dim=1, keepdim=True) + 1e-12).rsqrt())


def _likeliest(logits: Tensor) -> Tensor:
    # NumPy's is five times as fast as torch's.
    return torch.from_numpy(logits.numpy().argmax(1)) if logits.is_cpu else logits.argmax(dim=1)


def _sample(logits: Tensor) -> Tensor:
    # At the paper's temperature of 1e-10, Gumbel-softmax is a one-hot draw from softmax(logits)
    # with no usable gradient. Inverting the distribution gives that draw from one random number.
    cumulative = logits.softmax(dim=1).cumsum_(dim=1)
    draws = torch.rand(len(logits), 1, device=logits.device)
    return torch.searchsorted(cumulative, draws).squeeze(1).clamp_max_(logits.shape[1] - 1)
