"""No edges, for the models that read none."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Graph


class NoGraph(TaskStep):
    def transform(self, graph: Graph) -> Graph:
        return replace(graph, adjacency=sp.csr_array((len(graph), len(graph)), dtype=np.float32))
