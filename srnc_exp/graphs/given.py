"""The dataset's own edges."""

from srnc_exp.errors import require
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Graph, Task


class GivenGraph(TaskStep):
    def check(self, task: Task) -> None:
        require(
            task.source.adjacency is not None,
            "This dataset has no edges, which graph=given needs. Use graph=glam or graph=knn.",
        )

    def transform(self, graph: Graph) -> Graph:
        return graph
