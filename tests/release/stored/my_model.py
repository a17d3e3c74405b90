"""A user's model, written against the release."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from srnc_exp.models.base import Model
from srnc_exp.models.search_space import Uniform
from srnc_exp.task import Prediction


@dataclass(eq=False)
class NearestMean(Model):
    sharpness: float = 5.0

    search_space = {"model.sharpness": Uniform(1, 9)}  # noqa: RUF012

    def fit(self, task):
        points = task.source.features[task.train.nodes]
        classes = range(task.num_known)
        self.means_ = np.stack([points[task.train.labels == c].mean(axis=0) for c in classes])

    def predict(self, graph):
        return Prediction(softmax(self.sharpness * (graph.features @ self.means_.T), axis=1))
