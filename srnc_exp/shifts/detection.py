"""Out-of-distribution detection by left-out classes, in the protocol of Wu et al. (2023)."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.settings import require_share
from srnc_exp.shifts.base import Scenario, Shift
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
        require_shares(self.train_share, self.val_share)

    def apply(self, dataset: Dataset) -> Scenario:
        dataset = _without(dataset, class_numbers(dataset, "unscored", self.unscored))
        hidden = hidden_classes(dataset, self.num_hidden, self.hidden)
        is_new = np.isin(dataset.labels, hidden)
        is_known = ~is_new & (dataset.labels != UNLABELLED)
        split = known_split(dataset, is_known, self.train_share, self.val_share)
        split = replace(split, test=np.union1d(split.test, np.flatnonzero(is_new)))
        return OpenSet().hide(replace(dataset, split=split), hidden)


def require_shares(train_share: float | None, val_share: float) -> None:
    if train_share is not None:
        require_share("shift", train_share=train_share, val_share=val_share)
        require(
            train_share + val_share < 1,
            "shift.train_share and shift.val_share must leave some nodes to test.",
        )


def known_split(
    dataset: Dataset, is_known: np.ndarray, train_share: float | None, val_share: float
) -> Split:
    """The known nodes in the dataset's own sets or, with a `train_share`, in newly drawn ones."""
    sets = list(vars(dataset.split).values())
    if train_share is not None:
        known = runtime.generator("split").permutation(np.flatnonzero(is_known))
        sizes = [int(share * len(known)) for share in (train_share, val_share)]
        sets = np.split(known, np.cumsum(sizes))
    return Split(*(np.sort(nodes[is_known[nodes]]) for nodes in sets))


def _without(dataset: Dataset, classes: list[int]) -> Dataset:
    """The nodes of these classes stay, with no label."""
    kept = np.setdiff1d(np.arange(len(dataset.class_names)), classes)
    renumbered = np.full(len(dataset.class_names) + 1, UNLABELLED)
    renumbered[kept] = np.arange(len(kept))
    names = tuple(dataset.class_names[label] for label in kept)
    return replace(dataset, labels=renumbered[dataset.labels], class_names=names)
