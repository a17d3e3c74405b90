"""Out-of-distribution detection by left-out classes, in the protocol of Wu et al. (2023)."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.shifts.base import Scenario, Shift, require_share
from srnc_exp.shifts.open_set import Names, OpenSet, class_numbers, hidden_classes
from srnc_exp.task import UNLABELLED, Dataset, Split


@dataclass
class Detection(Shift):
    """Open-set shift in which every node of a hidden class is tested, and none validates."""

    num_hidden: int = 0
    hidden: Names = None
    unscored: Names = None
    train_share: float | None = None
    val_share: float = 0.1

    def __post_init__(self) -> None:
        if self.train_share is not None:
            require_share(train_share=self.train_share, val_share=self.val_share)
            require(
                self.train_share + self.val_share < 1,
                "shift.train_share and shift.val_share must leave some nodes to test.",
            )

    def apply(self, dataset: Dataset) -> Scenario:
        dataset = _without(dataset, class_numbers(dataset, "unscored", self.unscored))
        hidden = hidden_classes(dataset, self.num_hidden, self.hidden)
        is_new = np.isin(dataset.labels, hidden)
        is_known = ~is_new & (dataset.labels != UNLABELLED)
        sets = list(vars(dataset.split).values())
        if self.train_share is not None:
            known = runtime.generator("split").permutation(np.flatnonzero(is_known))
            sizes = [int(share * len(known)) for share in (self.train_share, self.val_share)]
            sets = np.split(known, np.cumsum(sizes))
        train, val, test = (np.sort(nodes[is_known[nodes]]) for nodes in sets)
        split = Split(train, val, np.union1d(test, np.flatnonzero(is_new)))
        return OpenSet().hide(replace(dataset, split=split), hidden)


def _without(dataset: Dataset, classes: list[int]) -> Dataset:
    """The nodes of these classes stay, with no label."""
    kept = np.setdiff1d(np.arange(len(dataset.class_names)), classes)
    renumbered = np.full(len(dataset.class_names) + 1, UNLABELLED)
    renumbered[kept] = np.arange(len(kept))
    names = tuple(dataset.class_names[label] for label in kept)
    return replace(dataset, labels=renumbered[dataset.labels], class_names=names)
