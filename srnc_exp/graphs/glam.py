"""The graph that GLAM learns, handed to another model."""

from dataclasses import dataclass, field, replace

import numpy as np

from srnc_exp.errors import require
from srnc_exp.graphs.knn import KnnGraph
from srnc_exp.models.glam.model import GLAM
from srnc_exp.settings import require_rate
from srnc_exp.task import Graph, Task


@dataclass(eq=False)
class GlamGraph(KnnGraph):
    learner: GLAM = field(default_factory=GLAM)
    open_set_linked: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        require_rate(open_set_linked=self.open_set_linked)
        self._knn: dict[Graph, Graph] = {}

    def check(self, task: Task) -> None:
        require(
            self.learner.handles(task),
            f"graph=glam links nodes to labelled ones, and under shift={task.shift} the target "
            "holds none. Use graph=knn or graph=given.",
        )

    def build(self) -> None:
        self.learner_ = self.learner

    def fit(self, task: Task) -> None:
        self.build()
        self._knn = {g: KnnGraph.transform(self, g) for g in task.training_graphs()}
        source, validation = self._knn[task.source], self._knn[task.validation]
        self.learner_.fit(replace(task, source=source, validation=validation, target=source))
        # An affinity edge ties a node to a known class, which is wrong for a node of a new one.
        # So under open-set shift only the nodes that the affinity model is surest of get theirs.
        self.least_confidence_ = 0.0
        if task.open_set:
            confidence = self.learner_.confidence(source)
            self.least_confidence_ = float(np.quantile(confidence, 1 - self.open_set_linked))

    def transform(self, graph: Graph) -> Graph:
        knn = self._knn.pop(graph, None) or super().transform(graph)
        linked = self.learner_.confidence(knn) >= self.least_confidence_
        return replace(graph, adjacency=self.learner_.learned_graph(knn, linked))
