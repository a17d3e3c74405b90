"""Small generated datasets with planted classes, and tasks made from them."""

from dataclasses import replace

import numpy as np

from srnc_exp.datasets.edges import undirected
from srnc_exp.features.raw import RawFeatures
from srnc_exp.shifts.none import NoShift
from srnc_exp.shifts.open_set import OpenSet
from srnc_exp.shifts.temporal import Temporal
from srnc_exp.task import Graph
from srnc_exp.testing.planted import planted_dataset

SHIFTS = {
    "none": NoShift(),
    "open_set": OpenSet(num_hidden=1),
    "temporal": Temporal(2000, 2001, [2002, 2003]),
}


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
