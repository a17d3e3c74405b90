"""The GLAM paper's noise study: a kNN graph that is cleaned, then spoiled, by the true classes."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.errors import require
from srnc_exp.shifts.base import Scenario, Shift, transductive
from srnc_exp.shifts.structure import nearest_neighbour_edges
from srnc_exp.task import UNLABELLED, Dataset

_MOST_NOISE = 10


@dataclass
class OracleGraph(Shift):
    """No shift, with edges that give test labels away. Its scores are no measure of a model."""

    k: int = 10
    good_removed: float = 0.0
    noisy_added: float = 0.0
    scaling: str = "auto"

    def __post_init__(self) -> None:
        for key, most in (("good_removed", 1), ("noisy_added", _MOST_NOISE)):
            value = getattr(self, key)
            require(
                isinstance(value, int | float) and 0 <= value <= most,
                f"shift.{key} must be a number from 0 to {most}, not {value!r}.",
            )

    def apply(self, dataset: Dataset) -> Scenario:
        labels, generator = dataset.labels, runtime.generator("oracle graph")
        first, second = nearest_neighbour_edges(dataset, self.k, self.scaling).nonzero()
        good = (first < second) & (labels[first] == labels[second]) & (labels[first] != UNLABELLED)
        links = generator.permutation(np.stack([first, second])[:, good], axis=1)
        noisy = _across_classes(labels, round(self.noisy_added * links.shape[1]), generator)
        senders, receivers = np.hstack(
            [links[:, round(self.good_removed * links.shape[1]) :], noisy]
        )
        dataset = replace(dataset, adjacency=undirected(senders, receivers, len(labels)))
        details = {"oracle": True, "oracle_graph": vars(self).copy()}
        return Scenario(dataset, [transductive("none", dataset, dataset.split)], details)


def _across_classes(labels: np.ndarray, count: int, generator: np.random.Generator) -> np.ndarray:
    """Random nodes, each with a random node of another class; 2 × count."""
    nodes = np.flatnonzero(labels != UNLABELLED)
    nodes = nodes[np.argsort(labels[nodes], kind="stable")]
    first = generator.choice(nodes, count)
    start, stop = (
        np.searchsorted(labels[nodes], labels[first], side) for side in ("left", "right")
    )
    # The other classes follow the node's own, and wrap around to its start.
    second = generator.integers(stop, start + len(nodes)) % len(nodes)
    return np.stack([first, nodes[second]])
