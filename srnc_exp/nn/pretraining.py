"""Label-free training, shared between runs through the cache."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import nn

from srnc_exp import runtime
from srnc_exp.nn.ops.random import seeded
from srnc_exp.store.cache import cached
from srnc_exp.task import Graph


def pretrain_once(
    name: str, network: nn.Module, graph: Graph, settings: Any, fit: Callable[[], object]
) -> None:
    """Run `fit`, or load the weights that it gave from the same start, graph, settings and seed."""

    def weights() -> dict[str, np.ndarray]:
        return {key: value.cpu().numpy() for key, value in network.state_dict().items()}

    def compute() -> dict[str, np.ndarray]:
        with seeded(name):
            fit()
        return weights()

    inputs = [weights(), graph.features, graph.adjacency, settings, runtime.current().seed]
    trained = cached(name, inputs, compute, code=fit.__module__)
    network.load_state_dict({key: torch.tensor(value) for key, value in trained.items()})
    network.eval()
