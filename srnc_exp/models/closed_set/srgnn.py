"""SR-GNN (Zhu et al., 2021): CMD, and label weights from kernel mean matching."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.models.closed_set.adaptation import sample_target
from srnc_exp.models.closed_set.cmd import CMD
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.propagation import first_layer_input, gcn_operator, restrict
from srnc_exp.nn.settings import require_rate
from srnc_exp.nn.sparse import SparseMatrix, tensor
from srnc_exp.search_space import SearchSpace, Uniform
from srnc_exp.task import Graph, Task

_BANDWIDTHS = (1, 0.1, 0.001)  # the kernel is the mean of exp(−γ ‖x − y‖²) over these γ
_FREQUENCIES_EACH = 128
_TARGET_SAMPLE = 4096
_MATCHING_STEPS, _MATCHING_RATE = 100, 0.1


def draw_frequencies(num_features: int) -> Tensor:
    """Features × frequencies, from the kernel's spectrum."""
    spreads = np.repeat(np.sqrt(2 * np.array(_BANDWIDTHS, np.float32)), _FREQUENCIES_EACH)
    draws = runtime.generator("kernel").standard_normal((num_features, len(spreads)), np.float32)
    return tensor(draws * spreads)


def kernel_features(graph: Graph, nodes: np.ndarray, frequencies: Tensor) -> Tensor:
    """Random Fourier features of Â² X: their inner products stand in for a nodes × nodes kernel."""
    block, senders = restrict(gcn_operator(graph), nodes)
    angles = SparseMatrix(block) @ first_layer_input(graph, senders).times(frequencies)
    return torch.cat([angles.cos(), angles.sin()], dim=1) / angles.shape[1] ** 0.5


def match_means(source: Tensor, target: Tensor, labels: Tensor, least: float) -> Tensor:
    """Weights β ≥ `least`, of mean 1 in each class, that bring mean(β source) to mean(target)."""
    centre = source.mean(dim=0)
    source, goal = source - centre, target.mean(dim=0) - centre
    sizes = labels.bincount().to(source.dtype)
    scores = torch.zeros(len(labels), device=source.device, requires_grad=True)

    def weights() -> Tensor:
        # A softmax within each class meets both constraints, whatever the scores.
        shares = scores.exp()
        totals = torch.zeros_like(sizes).index_add(0, labels, shares)
        return least + (1 - least) * shares * sizes[labels] / totals[labels]

    optimizer = Adam([scores], _MATCHING_RATE)
    for _ in range(_MATCHING_STEPS):
        # Sums, not means, whose gradients would vanish beside Adam's ε.
        (weights() @ source - len(labels) * goal).square().sum().backward()
        optimizer.step()
    return weights().detach()


@dataclass(eq=False, kw_only=True)
class SRGNN(CMD):
    least_weight: float = 0.2

    search_space: ClassVar[SearchSpace] = CMD.search_space | {"model.least_weight": Uniform(0, 1)}

    def __post_init__(self) -> None:
        super().__post_init__()
        require_rate(least_weight=self.least_weight)

    def label_weights(self, task: Task) -> Tensor:
        frequencies = draw_frequencies(task.source.num_features)
        sample = sample_target(task, _TARGET_SAMPLE, runtime.generator("mean matching"))
        source = kernel_features(task.source, task.train.nodes, frequencies)
        target = kernel_features(task.target, sample, frequencies)
        return match_means(source, target, tensor(task.train.labels), self.least_weight)
