"""SRNC without Φ: the ablation in which the classifier gives its own pseudo-labels."""

from dataclasses import dataclass

import numpy as np

from srnc_exp.models.classifier import Classifier
from srnc_exp.models.rejection import pick_cut
from srnc_exp.models.srnc.judge import Beliefs
from srnc_exp.models.srnc.model import SRNC
from srnc_exp.nn.clusterers.base import ClustererFactory
from srnc_exp.task import Graph, Task


@dataclass(eq=False, kw_only=True)
class SRNCNoCluster(SRNC):
    """A node's pseudo-label is its likeliest known class, or `unknown` if that is too unsure."""

    clusterer: ClustererFactory | None = None

    search_space = Classifier.search_space

    def teacher(self, task: Task) -> Beliefs:
        cut = self._doubt_limit(task) if task.open_set else np.inf

        def pseudo_labels(graph: Graph) -> np.ndarray:
            known = self.network_.probabilities(graph)[:, : task.num_known]
            labels = np.where(-known.max(axis=1) > cut, task.unknown, known.argmax(axis=1))
            return np.eye(task.num_outputs, dtype=np.float32)[labels]

        return pseudo_labels

    def _doubt_limit(self, task: Task) -> float:
        if not len(task.val):
            return -0.5
        known = self.network_.probabilities(task.validation, task.val.nodes)[:, : task.num_known]
        return pick_cut(-known.max(axis=1), known.argmax(axis=1), task, self.false_alarms)
