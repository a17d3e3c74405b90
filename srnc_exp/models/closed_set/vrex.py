"""V-REx (Krueger et al., 2021): a low and even risk over the training environments."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.settings import require_count, require_weight
from srnc_exp.task import Task


@dataclass(eq=False, kw_only=True)
class VREx(Classifier):
    """The mean of the environments' risks, plus `variance_weight` times their variance."""

    variance_weight: float = 10.0
    warm_up: int = 0

    shifts = ("temporal", "structural", "biased_labels")
    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.variance_weight": Uniform(0.1, 1000, log=True),
        "model.warm_up": Choice((0, 25, 50)),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_weight(variance_weight=self.variance_weight)
        require_count(0, warm_up=self.warm_up)

    def handles(self, task: Task) -> bool:
        return task.environments is not None

    def loss(self, task: Task) -> Callable[[], Tensor]:
        environments = np.asarray(task.environments)
        members = environments == np.unique(environments)[:, None]
        if len(members) == 1:
            runtime.warn(
                "one_environment",
                "All training nodes are in one environment, so VREx is a plain classifier. Under "
                "shift=temporal, use a later shift.train_end.",
            )
        averaging = tensor((members / members.sum(axis=1, keepdims=True)).astype(np.float32))
        inputs = self.network_.prepare(task.source, task.train.nodes)
        labels, epochs = tensor(task.train.labels), itertools.count()

        def loss() -> Tensor:
            risks = averaging @ cross_entropy(self.network_(inputs), labels, reduction="none")
            weight = self.variance_weight * (next(epochs) >= self.warm_up)
            return risks.mean() + weight * risks.var(correction=0)

        return loss
