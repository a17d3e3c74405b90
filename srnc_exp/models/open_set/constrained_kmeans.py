"""Constrained k-means (Basu, Banerjee and Mooney, 2002) on DGI embeddings."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import softmax

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model, require_no_oracle
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.srnc.alignment import class_matrix
from srnc_exp.nn.backbones.dgi import Encoder
from srnc_exp.nn.training import Schedule
from srnc_exp.numerics.kmeans import anchored_kmeans
from srnc_exp.numerics.neighbours import squared_distances
from srnc_exp.numerics.scaling import dense, unit_rows
from srnc_exp.settings import require_count
from srnc_exp.task import Graph, Prediction, Task

_TEMPERATURE = 0.1  # turns squared distances between unit vectors into probabilities


@dataclass(eq=False, kw_only=True)
class ConstrainedKMeans(Model):
    """Each known class has a cluster that its labelled nodes never leave. The rest are unknown."""

    num_clusters: int | None = None
    restarts: int = 5
    encoder_size: int = 128
    encoder_epochs: int = 1000
    encoder_patience: int | None = 20
    encoder_learning_rate: float = 0.001
    encoder_seed: int | None = None

    shifts = ("open_set",)
    adapts = True
    search_space: ClassVar[SearchSpace] = {
        "model.encoder_size": Choice((64, 128, 256, 512)),
        "model.encoder_learning_rate": Uniform(3e-4, 1e-2, log=True),
    }

    def check(self, task: Task) -> None:
        super().check(task)
        require_no_oracle(self, task)
        require_count(restarts=self.restarts)
        count = self._count_clusters(task)
        require(
            isinstance(count, int) and task.num_known < count <= len(task.target),
            f"model.num_clusters={count} must be more than the {task.num_known} known classes, "
            f"and at most the {len(task.target)} nodes.",
        )

    def build(self) -> None:
        schedule = Schedule(self.encoder_epochs, self.encoder_patience, self.encoder_learning_rate)
        encoder = Encoder(self.num_features_, self.encoder_size, schedule, self.encoder_seed)
        self.encoder_ = encoder.to(runtime.current().device)

    def fit(self, task: Task) -> None:
        self.num_features_, self.num_known_ = task.source.num_features, task.num_known
        self.build()
        self.encoder_.pretrain(task.source)
        points, generator = self._embed(task.source), runtime.generator("k-means")
        count = self._count_clusters(task)
        self.centres_ = anchored_kmeans(points, task.train, count, self.restarts, generator)

    def predict(self, graph: Graph) -> Prediction:
        distances = squared_distances(self._embed(graph), self.centres_)
        known, clusters = self.num_known_, distances.argmin(axis=1)
        to_classes = class_matrix(np.arange(known), len(self.centres_), known + 1)
        probabilities = softmax(-distances / _TEMPERATURE, axis=1) @ to_classes
        return Prediction(probabilities, clusters, decisions=np.minimum(clusters, known))

    def _embed(self, graph: Graph) -> np.ndarray:
        # An embedding's length follows its node's degree more than its subject.
        return dense(unit_rows(self.encoder_(graph).cpu().numpy()))

    def _count_clusters(self, task: Task) -> int:
        return 2 * task.num_known if self.num_clusters is None else self.num_clusters
