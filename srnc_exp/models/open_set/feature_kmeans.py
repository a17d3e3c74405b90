"""Constrained k-means (Basu, Banerjee and Mooney, 2002) on the nodes' own features."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from srnc_exp import runtime
from srnc_exp.models.base import Model, require_no_oracle
from srnc_exp.numerics.kmeans import anchored_kmeans
from srnc_exp.numerics.scaling import dense
from srnc_exp.settings import require_count
from srnc_exp.task import Graph, Prediction, Task

_TEMPERATURE = 0.1  # turns squared distances between unit vectors into probabilities


@dataclass(eq=False, kw_only=True)
class FeatureKMeans(Model):
    """Each known class has a cluster that its labelled nodes never leave. The rest are unknown."""

    num_new_classes: int = 1
    restarts: int = 3

    shifts = ("open_set",)
    adapts = True

    def check(self, task: Task) -> None:
        super().check(task)
        require_no_oracle(self, task)
        require_count(num_new_classes=self.num_new_classes, restarts=self.restarts)

    def fit(self, task: Task) -> None:
        points, rng = dense(task.source.features), runtime.generator("k-means")
        count, self.num_known_ = task.num_known + self.num_new_classes, task.num_known
        self.centres_ = anchored_kmeans(points, task.train, count, self.restarts, rng)

    def predict(self, graph: Graph) -> Prediction:
        closeness = 2 * (graph.features @ self.centres_.T) - (self.centres_**2).sum(axis=1)
        known, new = np.split(softmax(closeness / _TEMPERATURE, axis=1), [self.num_known_], axis=1)
        clusters = closeness.argmax(axis=1)
        return Prediction(
            np.c_[known, new.sum(axis=1)], clusters, clusters.clip(max=self.num_known_)
        )
