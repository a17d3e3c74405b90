"""A backbone trained by cross-entropy: the `gcn` model, and the base of most others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from torch import Tensor
from torch.nn.functional import cross_entropy

from srnc_exp import runtime
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbone import BackboneFactory
from srnc_exp.nn.gcn import GCN
from srnc_exp.nn.sparse import tensor
from srnc_exp.nn.training import Validator, accuracy, train
from srnc_exp.task import Graph, Prediction, Task


@dataclass(eq=False, kw_only=True)
class Classifier(EpochModel):
    """A subclass usually changes `loss` alone."""

    backbone: BackboneFactory = GCN

    search_space: ClassVar[SearchSpace] = {
        "model.learning_rate": Uniform(1e-3, 1e-1, log=True),
        "model.weight_decay": Uniform(1e-6, 1e-1, log=True),
        "backbone.hidden": Choice((16, 32, 64, 128)),
        "backbone.dropout": Uniform(0, 0.9),
        "backbone.input_dropout": Uniform(0, 0.9),
        "graph.k": Choice((5, 10, 15, 20)),
        "graph.symmetric": Choice((True, False)),
        "features.scaling": Choice(("auto", "tfidf")),
    }

    def check(self, task: Task) -> None:
        super().check(task)
        self.backbone(1, 2)  # its constructor checks its settings

    def build(self) -> None:
        self.network_ = self.backbone(*self.shape_).to(runtime.current().device)

    def start(self, task: Task, num_outputs: int | None = None) -> None:
        """Make a new network for the task, and let it learn what needs no labels."""
        self.shape_ = (task.source.num_features, num_outputs or task.num_trained)
        self.build()
        self.network_.pretrain(task.source)

    def fit(self, task: Task) -> None:
        self.start(task)
        train(self.network_, self.loss(task), self.schedule, self.validator(task))

    def loss(self, task: Task) -> Callable[[], Tensor]:
        inputs = self.network_.prepare(task.source, task.train.nodes)
        labels = tensor(task.train.labels)
        return lambda: cross_entropy(self.network_(inputs), labels)

    def validator(self, task: Task) -> Validator | None:
        if not len(task.val):
            return None
        inputs = self.network_.prepare(task.validation, task.val.nodes)
        labels = tensor(task.val.labels)
        return lambda: accuracy(self.network_(inputs), labels)

    def predict(self, graph: Graph) -> Prediction:
        return Prediction(self.network_.probabilities(graph))
