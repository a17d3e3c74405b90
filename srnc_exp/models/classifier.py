"""A backbone trained by cross-entropy: the `gcn` model, and the base of most others."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from torch import Tensor

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.memory import bytes_of
from srnc_exp.models.neural import EpochModel
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbone import BackboneFactory
from srnc_exp.nn.backbones.gcn import GCN
from srnc_exp.nn.ops.batches import Batches, label_loss
from srnc_exp.nn.ops.random import seeded
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.nn.training import Validator, accuracy, train
from srnc_exp.settings import require_count
from srnc_exp.task import Graph, Prediction, Task

_SAMPLED_ABOVE = 10_000_000  # nodes and edges together, each edge counted both ways


@dataclass(eq=False, kw_only=True)
class Classifier(EpochModel):
    """A subclass usually changes `loss` alone."""

    backbone: BackboneFactory = GCN
    mini_batches: bool | str = "auto"
    mini_batch_size: int = 4096
    mini_batch_neighbours: int = 10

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
        require_count(
            mini_batch_size=self.mini_batch_size, mini_batch_neighbours=self.mini_batch_neighbours
        )
        require(
            self.mini_batches in ("auto", True, False),
            f"model.mini_batches must be auto, true or false, not {self.mini_batches!r}.",
        )
        require(
            self.mini_batches in ("auto", False) or self.can_sample,
            f"{type(self).__name__} trains on the whole graph with this backbone. Use "
            "model.mini_batches=auto, or model=gcn, ths or srnc with backbone=gcn.",
        )
        super().check(task)

    def memory_needed(self, task: Task) -> tuple[float, str]:
        (needed, cure), graph = super().memory_needed(task), task.target
        network = self.backbone(1, 2)  # its constructor also checks its settings
        needed += bytes_of(graph.features) + 2 * bytes_of(graph.adjacency)  # Â X, and Â twice
        if self.batches_for(graph, "") or runtime.current().device != "cpu":
            return needed, cure
        # A step holds the hidden layer of the labelled nodes' neighbours, and their inputs.
        degree = 0 if graph.adjacency is None else graph.adjacency.nnz / len(graph)
        share = 1 - math.exp(-(len(task.train) + len(task.val)) * (degree + 1) / len(graph))
        hidden = 4 * len(graph) * network.embedding_size
        needed += share * (hidden + bytes_of(graph.features))
        other = "" if self.can_sample else " model=gcn backbone=gcn"
        return needed, f"Use model.mini_batches=true{other}."

    @property
    def can_sample(self) -> bool:
        """A method's own loss reads what it likes."""
        with seeded("trial backbone"):  # asking must not move the run's own draws
            return type(self).loss is Classifier.loss and self.backbone(1, 2).can_sample

    def batches_for(self, graph: Graph, stream: str, is_large: bool = False) -> Batches | None:
        """What draws one stage's batches, or None if it reads the graph whole."""
        size = len(graph) + (0 if graph.adjacency is None else graph.adjacency.nnz)
        is_large = is_large or size > _SAMPLED_ABOVE
        wanted = is_large if self.mini_batches == "auto" else self.mini_batches
        if not (wanted and self.can_sample):
            return None
        return Batches(self.mini_batch_size, self.mini_batch_neighbours, runtime.generator(stream))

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
        """Prepare once, and return what gives the loss at each step: the mean over `task.train`."""
        batches = self.label_batches(task.source)
        return label_loss(self.network_, task.source, task.train.nodes, task.train.labels, batches)

    def label_batches(self, graph: Graph) -> Batches | None:
        return self.batches_for(graph, "labelled batches")

    def validator(self, task: Task) -> Validator | None:
        if not len(task.val):
            return None
        inputs, labels = self.validation_inputs(task)
        targets = tensor(labels)
        return lambda: accuracy(self.network_(inputs), targets)

    def validation_inputs(self, task: Task) -> tuple[Any, np.ndarray]:
        """With their labels. A batch of them is the same at every epoch, so that scores compare."""
        graph, val = task.validation, task.val
        if (batches := self.batches_for(graph, "validation batch")) is None:
            return self.network_.prepare(graph, val.nodes), val.labels
        picked = batches.pick(len(val))
        return batches.inputs(self.network_, graph, val.nodes[picked]), val.labels[picked]

    def predict(self, graph: Graph) -> Prediction:
        return Prediction(self.network_.probabilities(graph))
