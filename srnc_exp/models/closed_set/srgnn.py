"""SR-GNN (Zhu et al., 2021): CMD, and label weights from kernel mean matching."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.closed_set.adaptation import sample_target
from srnc_exp.models.closed_set.cmd import CMD
from srnc_exp.models.search_space import SearchSpace, Uniform
from srnc_exp.nn.ops.propagation import first_layer_input, gcn_operator, restrict
from srnc_exp.nn.ops.sparse import SparseMatrix, tensor
from srnc_exp.settings import require_rate, require_weight
from srnc_exp.task import Graph, Task

_BANDWIDTHS = (1, 0.1, 0.001)  # the kernel is the mean of exp(−γ ‖x − y‖²) over these γ
_FREQUENCIES_EACH = 128
_TARGET_SAMPLE = 4096
_MATCHING_STEPS, _BISECTIONS = 50, 20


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


def match_means(
    source: Tensor, target: Tensor, labels: Tensor, bounds: tuple[float, float]
) -> Tensor:
    """Bounded weights β, of mean 1 in each class, that bring mean(β source) to mean(target).

    A quadratic programme, solved by projected gradient descent.
    """
    centre = source.mean(dim=0)
    source, goal = source - centre, len(source) * (target.mean(dim=0) - centre)
    curvature = torch.linalg.eigvalsh(source.T @ source)[-1].clamp(min=1e-12)
    weights = torch.ones_like(source[:, 0])
    for _ in range(_MATCHING_STEPS):
        gradient = source @ (weights @ source - goal)
        weights = _project(weights - gradient / curvature, labels, bounds)
    return weights


def _project(weights: Tensor, labels: Tensor, bounds: tuple[float, float]) -> Tensor:
    """The nearest allowed weights: clipped, after a shift for each class that bisection finds."""
    shifts = weights.new_zeros(int(labels.max()) + 1)
    step = float((weights - 1).abs().max())
    for _ in range(_BISECTIONS):
        step /= 2
        surplus = (weights - shifts[labels]).clamp(*bounds) - 1
        shifts += step * torch.zeros_like(shifts).index_add_(0, labels, surplus).sign()
    return (weights - shifts[labels]).clamp(*bounds)


@dataclass(eq=False, kw_only=True)
class SRGNN(CMD):
    least_weight: float = 0.2
    most_weight: float = 5.0

    search_space: ClassVar[SearchSpace] = CMD.search_space | {
        "model.least_weight": Uniform(0, 1),
        "model.most_weight": Uniform(1, 20, log=True),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_rate(least_weight=self.least_weight)
        require_weight(most_weight=self.most_weight)
        require(self.most_weight >= 1, f"most_weight must be 1 or more, not {self.most_weight}.")

    def label_weights(self, task: Task) -> Tensor:
        frequencies = draw_frequencies(task.source.num_features)
        sample = sample_target(task, _TARGET_SAMPLE, runtime.generator("mean matching"))
        source = kernel_features(task.source, task.train.nodes, frequencies)
        target = kernel_features(task.target, sample, frequencies)
        bounds = (self.least_weight, self.most_weight)
        return match_means(source, target, tensor(task.train.labels), bounds)
