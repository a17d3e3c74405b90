"""Softmax and cross-entropy over a few classes. Torch is much faster with the classes first."""

from torch import Tensor
from torch.nn import functional

_FEW = 16  # columns, which fill one of the CPU's vectors


def softmax(logits: Tensor) -> Tensor:
    """Of each row."""
    if logits.shape[1] >= _FEW:
        return logits.softmax(dim=1)
    return logits.T.contiguous().softmax(dim=0).T.contiguous()


def cross_entropy(logits: Tensor, labels: Tensor, reduction: str = "mean") -> Tensor:
    by_class = logits.T.contiguous()
    return functional.cross_entropy(by_class[None], labels[None], reduction=reduction)
