"""Small generated datasets whose classes any method can learn."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Dataset, Split

INPUTS = ("sparse", "dense", "text")


def planted_dataset(
    num_nodes: int = 160, num_classes: int = 4, sparse: bool = True, seed: int = 0
) -> Dataset:
    """Each class has its own words and mostly its own links. The last node is alone and blank."""
    rng = np.random.default_rng(seed)
    labels = np.arange(num_nodes) % num_classes
    own_words = np.arange(8 * num_classes) // 8 == labels[:, None]
    features = (rng.random(own_words.shape) < np.where(own_words, 0.5, 0.04)).astype(np.float32)
    features[-1] = 0
    linked = rng.random((num_nodes, num_nodes)) * num_nodes < np.where(
        labels[:, None] == labels, 3 * num_classes, 0.2
    )
    linked[-1] = linked[:, -1] = False
    senders, receivers = np.nonzero(linked)
    return Dataset(
        "planted",
        sp.csr_array(features) if sparse else features,
        labels,
        tuple(f"class {label}" for label in range(num_classes)),
        Split(*np.split(np.arange(num_nodes), [num_nodes // 4, num_nodes // 2])),
        undirected(senders, receivers, num_nodes),
        time=2000 + np.arange(num_nodes) * 4 // num_nodes,
    )


class Planted(DatasetSource):
    """The planted dataset as one of INPUTS. As text it is like a user's table: it has no edges."""

    def __init__(self, inputs: str = "sparse", seed: int = 0) -> None:
        super().__init__()
        self.inputs, self.seed, self.has_graph = inputs, seed, inputs != "text"

    def read(self) -> Dataset:
        dataset = planted_dataset(sparse=self.inputs == "sparse", seed=self.seed)
        if self.inputs != "text":
            return dataset
        words = np.array([f"{c}{v}{c}{v}" for c in "bdfgklmn" for v in "aeio"])
        texts = np.array([" ".join(words[row > 0]) for row in dense(dataset.features)], object)
        return replace(dataset, features=dataset.features[:, :0], adjacency=None, text=texts)
