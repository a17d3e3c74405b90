"""Class discovery by the protocol of the TEXTOIR toolkit: few labels, and every row in a group."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.splits import first_of_each_class
from srnc_exp.settings import require_share
from srnc_exp.shifts.base import Scenario, Shift
from srnc_exp.shifts.open_set import OpenSet
from srnc_exp.task import Dataset


@dataclass
class Discovery(Shift):
    known_share: float = 0.75
    label_share: float = 0.1

    def __post_init__(self) -> None:
        require_share("shift", known_share=self.known_share, label_share=self.label_share)

    def apply(self, dataset: Dataset) -> Scenario:
        labels, pool = dataset.labels, dataset.split.train
        sizes = np.bincount(labels[pool][labels[pool] >= 0], minlength=1)
        counts = np.maximum(np.round(self.label_share * sizes), 1).astype(int)
        train = first_of_each_class(labels, runtime.generator("labels").permutation(pool), counts)
        thinned = replace(dataset, split=replace(dataset.split, train=train))
        num_classes = int(np.count_nonzero(sizes))
        num_hidden = num_classes - max(round(self.known_share * num_classes), 2)
        scenario = OpenSet(max(num_hidden, 0), val_unknown=False).apply(thinned)
        return replace(scenario, hidden_labels=None, true_classes=labels)
