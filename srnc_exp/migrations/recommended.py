"""The open-set recommended model of ec35f71, which had no detector of new classes."""

import numpy as np

from srnc_exp.models.recommended.model import Recommended
from srnc_exp.models.recommended.views import View
from srnc_exp.task import Graph, Prediction


class WithoutDetector(Recommended):
    """A node is unknown if that class is its likeliest, and then joins the nearest centre."""

    centres_: np.ndarray

    def predict_nodes(self, graph: Graph, nodes: np.ndarray | slice) -> Prediction:
        probabilities = super().predict_nodes(graph, nodes).probabilities
        clusters = probabilities.argmax(axis=1)
        unknown = clusters == probabilities.shape[1] - 1
        if len(self.centres_) and unknown.any():
            coordinates = self._locator(graph)(np.arange(len(graph))[nodes][unknown])
            points = self.views_.points(coordinates, View(*self.group_view_))
            clusters[unknown] += (points @ self.centres_.T).argmax(axis=1)
        return Prediction(probabilities, clusters)
