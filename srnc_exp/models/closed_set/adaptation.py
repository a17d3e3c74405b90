"""What methods that compare source and target embeddings have in common."""

import itertools
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Validator, train
from srnc_exp.settings import require_count
from srnc_exp.task import Graph, Task

CLOSED_SET_SHIFTS = ("temporal", "cross_graph", "none")
_SHARES_SAMPLE = 2048
_MOST_MOVED = 0.15


@dataclass(eq=False, kw_only=True)
class DomainAdapter(Classifier):
    """Cross-entropy on every label, plus a loss on samples of source and target embeddings."""

    batch_size: int = 512
    resample_every: int = 10

    shifts = CLOSED_SET_SHIFTS
    adapts = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(batch_size=self.batch_size, resample_every=self.resample_every)

    @abstractmethod
    def domain_loss(self, source: Tensor, target: Tensor, progress: float) -> Tensor:
        """Both are nodes × embedding size, and `progress` rises from 0 to 1 over the epochs."""

    def companions(self) -> list[nn.Module]:
        """Make the modules that train with the network and play no part in its predictions."""
        return []

    def label_weights(self, task: Task) -> Tensor | float:
        return 1.0

    def fit(self, task: Task) -> None:
        self.start(task)
        modules = nn.ModuleList([self.network_, *self.companions()]).to(runtime.current().device)
        train(modules, self.loss(task), self.schedule, self.validator(task))
        predicted = self._target_predictor(task)()
        if (
            max(moved_share(task.train.labels, x) for x in (task.val.labels, predicted))
            > _MOST_MOVED
        ):
            runtime.warn(
                "class_shares",
                "The classes' shares among the validation labels or the target's predictions are "
                f"far from those in training. {type(self).__name__} makes the two domains look "
                "alike, which costs accuracy if their shares differ. Compare with model=gcn.",
            )

    def validator(self, task: Task) -> Validator | None:
        """Across graphs, less the share of the target that an epoch has moved between classes.

        Validation cannot see the target there, and domains that match have the same class shares.
        """
        validate = super().validator(task)
        if validate is None or np.isin(task.validation.rows, task.target.rows).any():
            return validate
        predict = self._target_predictor(task)
        return lambda: validate() - moved_share(task.train.labels, predict())

    def loss(self, task: Task) -> Callable[[], Tensor]:
        network, targets, epochs = self.network_, self._target_inputs(task), itertools.count(1)
        inputs = network.prepare(task.source, task.train.nodes)
        labels, weights = tensor(task.train.labels), self.label_weights(task)

        def loss() -> Tensor:
            source, target = network.embed(inputs), network.embed(next(targets))
            errors = weights * cross_entropy(network.head(source), labels, reduction="none")
            sample = torch.randperm(len(source), device=source.device)[: self.batch_size]
            progress = next(epochs) / self.epochs
            return errors.mean() + self.domain_loss(
                source.index_select(0, sample), target, progress
            )

        return loss

    def _target_predictor(self, task: Task) -> Callable[[], np.ndarray]:
        nodes = sample_target(task, _SHARES_SAMPLE, runtime.generator("class shares"))
        inputs = self.network_.prepare(task.target, nodes)
        return lambda: self.network_(inputs).argmax(dim=1).cpu().numpy()

    def _target_inputs(self, task: Task) -> Iterator[Any]:
        generator, target = runtime.generator("target sample"), without_unseen_columns(task)
        while True:
            nodes = sample_target(task, self.batch_size, generator)
            yield from itertools.repeat(self.network_.prepare(target, nodes), self.resample_every)


def moved_share(labels: np.ndarray, others: np.ndarray) -> float:
    """The total variation between two sets' class shares, less what chance gives such sets."""
    if not len(others):
        return 0.0
    size = max(labels.max(), others.max()) + 1
    first, second = (np.bincount(x, minlength=size) / len(x) for x in (labels, others))
    chance = np.sqrt(first * (1 - first) * (1 / len(labels) + 1 / len(others)) * 2 / np.pi)
    return max(0.0, float((abs(first - second) - chance).sum() / 2))


def without_unseen_columns(task: Task) -> Graph:
    """The target, less the features that no source node has.

    No label holds their weights, so a domain loss could move the target anywhere through them.
    """
    seen = abs(task.source.features).sum(axis=0) > 0
    if seen.all():
        return task.target
    mask = sp.diags_array(seen.astype(np.float32), format="csr")
    return replace(task.target, features=task.target.features @ mask)


def sample_target(task: Task, size: int, generator: np.random.Generator) -> np.ndarray:
    """At most `size` of the nodes whose class is wanted: a snapshot's older ones are no target."""
    pool = task.queries if len(task.queries) else np.arange(len(task.target))
    return np.sort(generator.choice(pool, min(size, len(pool)), replace=False))
