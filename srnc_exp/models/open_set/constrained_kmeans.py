"""Constrained k-means (Basu, Banerjee and Mooney, 2002) on DGI embeddings."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.models.open_set.ths import require_no_oracle
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.models.srnc.alignment import class_matrix
from srnc_exp.nn.dgi import Encoder
from srnc_exp.nn.scaling import dense, unit_rows
from srnc_exp.nn.settings import require_count
from srnc_exp.nn.training import Schedule
from srnc_exp.task import Graph, Labelled, Prediction, Task

_MOST_STEPS = 100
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
        tries = (
            constrained_kmeans(points, task.train, self._count_clusters(task), generator)
            for _ in range(self.restarts)
        )
        self.centres_ = min(tries, key=lambda found: found[1])[0]

    def predict(self, graph: Graph) -> Prediction:
        distances = _distances(self._embed(graph), self.centres_)
        known, clusters = self.num_known_, distances.argmin(axis=1)
        to_classes = class_matrix(np.arange(known), len(self.centres_), known + 1)
        probabilities = softmax(-distances / _TEMPERATURE, axis=1) @ to_classes
        return Prediction(probabilities, clusters, decisions=np.minimum(clusters, known))

    def _embed(self, graph: Graph) -> np.ndarray:
        # An embedding's length follows its node's degree more than its subject.
        return dense(unit_rows(self.encoder_(graph).cpu().numpy()))

    def _count_clusters(self, task: Task) -> int:
        return 2 * task.num_known if self.num_clusters is None else self.num_clusters


def constrained_kmeans(
    points: np.ndarray, seeds: Labelled, num_clusters: int, generator: np.random.Generator
) -> tuple[np.ndarray, float]:
    """The centres, class by class and then the free ones, and the sum of squared distances."""
    centres = np.zeros((num_clusters, points.shape[1]), points.dtype)
    _move_to_means(centres, points[seeds.nodes], seeds.labels)
    for cluster in range(seeds.labels.max() + 1, num_clusters):  # k-means++ for the free ones
        gaps = _distances(points, centres[:cluster]).min(axis=1).astype(np.float64) + 1e-12
        centres[cluster] = points[generator.choice(len(points), p=gaps / gaps.sum())]
    before = None
    for _ in range(_MOST_STEPS):
        clusters = _distances(points, centres).argmin(axis=1)
        clusters[seeds.nodes] = seeds.labels
        if before is not None and np.array_equal(clusters, before):
            break
        _move_to_means(centres, points, before := clusters)
    return centres, float(np.square(points - centres[clusters]).sum())


def _distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    lengths = np.einsum("ij,ij->i", points, points)[:, None] + np.square(centres).sum(axis=1)
    return np.maximum(lengths - 2 * (points @ centres.T), 0)


def _move_to_means(centres: np.ndarray, points: np.ndarray, clusters: np.ndarray) -> None:
    """An empty cluster stays where it is."""
    entries = np.ones(len(points), points.dtype), (clusters, np.arange(len(points)))
    members = sp.csr_array(entries, (len(centres), len(points)))
    sizes = members.sum(axis=1)[:, None]
    np.divide(members @ points, sizes, out=centres, where=sizes > 0)
