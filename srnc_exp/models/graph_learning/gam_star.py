"""GAM* (Stretcu et al., 2019): agreement is learned and enforced on any pair, linked or not."""

from dataclasses import dataclass

import numpy as np

from srnc_exp.models.graph_learning.gam import GAM, PairSampler
from srnc_exp.nn.ops.pairs import random_pairs
from srnc_exp.nn.ops.sparse import tensor
from srnc_exp.task import Graph


@dataclass(eq=False, kw_only=True)
class GAMStar(GAM):
    def sampler(self, graph: Graph, first: np.ndarray, second: np.ndarray) -> PairSampler:
        starts, stops = tensor(np.arange(len(first))), tensor(np.arange(len(second)))
        return lambda: random_pairs(starts, stops, self.pairs)
