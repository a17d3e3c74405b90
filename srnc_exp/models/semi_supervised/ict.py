"""Interpolation consistency training (Verma et al., 2019) of an MLP."""

import copy
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss, one_hot

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.models.supervised.mlp import Perceptron
from srnc_exp.nn.backbones.mlp import MLP
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_rate, require_weight
from srnc_exp.task import Task


def mixup(network: MLP, projected: Tensor, targets: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """The logits at a mix of each row with a random other, and the same mix of their targets."""
    partners = torch.randperm(len(targets), device=targets.device)
    inputs, mixed = (
        rows.index_select(0, partners).lerp(rows, share) for rows in (projected, targets)
    )
    return network.head(network.activate(inputs)), mixed


def ramp(progress: float) -> float:
    """Rises from e⁻⁵ to 1 over the first quarter of training."""
    return math.exp(-5 * (1 - min(1, 4 * progress)) ** 2)


@dataclass(eq=False, kw_only=True)
class ICT(Perceptron):
    """The prediction at a mix of two nodes is pulled to the mix of a mean teacher's predictions."""

    consistency_weight: float = 10.0
    mixup_alpha: float = 1.0
    teacher_decay: float = 0.99

    search_space: ClassVar[SearchSpace] = Perceptron.search_space | {
        "model.consistency_weight": Choice((1.0, 10.0, 20.0, 50.0, 100.0)),
        "model.mixup_alpha": Choice((0.1, 0.2, 0.5, 1.0)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_weight(consistency_weight=self.consistency_weight, mixup_alpha=self.mixup_alpha)
        require(self.mixup_alpha > 0, "mixup_alpha must be above 0.")
        require_rate(teacher_decay=self.teacher_decay)

    def loss(self, task: Task) -> Callable[[], Tensor]:
        student, generator, steps = self.network_, runtime.generator("mixup"), itertools.count(1)
        self.teacher = teacher = copy.deepcopy(student).requires_grad_(False).eval()
        inputs, nodes = student.prepare(task.source), tensor(task.train.nodes)
        labels = one_hot(tensor(task.train.labels), task.num_trained).float()

        def loss() -> Tensor:
            step = next(steps)
            # A plain mean at first, so that the random start is soon forgotten.
            for mean, weight in zip(teacher.parameters(), student.parameters(), strict=True):
                mean.lerp_(weight.detach(), max(1 / step, 1 - self.teacher_decay))
            first, second = generator.beta(self.mixup_alpha, self.mixup_alpha, 2).tolist()
            projected = student.project(inputs)
            fit = cross_entropy(*mixup(student, projected[nodes], labels, first))
            logits, guesses = mixup(student, projected, teacher(inputs).softmax(dim=1), second)
            weight_now = self.consistency_weight * ramp(step / self.epochs)
            return fit + weight_now * mse_loss(logits.softmax(dim=1), guesses)

        return loss
