"""Small generated datasets with planted classes, and tasks made from them."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.edges import undirected
from srnc_exp.features.raw import RawFeatures
from srnc_exp.shifts.none import NoShift
from srnc_exp.shifts.open_set import OpenSet
from srnc_exp.shifts.temporal import Temporal
from srnc_exp.task import Dataset, Graph, Split

SHIFTS = {
    "none": NoShift(),
    "open_set": OpenSet(num_hidden=1),
    "temporal": Temporal(2000, 2001, [2002, 2003]),
}


def planted_dataset(num_nodes=160, num_classes=4, sparse=True, seed=0):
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
    return Dataset(
        "planted",
        sp.csr_array(features) if sparse else features,
        labels,
        tuple(f"class {label}" for label in range(num_classes)),
        Split(*np.split(np.arange(num_nodes), [num_nodes // 4, num_nodes // 2])),
        undirected(*np.nonzero(linked), num_nodes),
        time=2000 + np.arange(num_nodes) * 4 // num_nodes,
    )


def planted_case(shift="none", **options):
    """The first case (`.task`, `.answers`) of a shift on the planted dataset, features scaled."""
    shift = SHIFTS[shift] if isinstance(shift, str) else shift
    case = shift.apply(planted_dataset(**options)).cases[0]
    return replace(case, task=RawFeatures()(case.task))


def accuracy_on(case, prediction):
    return (prediction.labels[case.answers.nodes] == case.answers.labels).mean()


def tiny_graph(features, links):
    features = np.array(features, np.float32)
    senders, receivers = np.array(links).reshape(-1, 2).T
    return Graph(features, undirected(senders, receivers, len(features)), np.arange(len(features)))
