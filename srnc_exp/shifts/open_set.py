"""Open-set shift: classes that training never saw stay in the graph, and count as `unknown`."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.shifts.base import Scenario, Shift, transductive
from srnc_exp.task import UNLABELLED, Dataset, Split

_MOST_COMBINATIONS_LISTED = 100_000
Names = Sequence[str | int] | str | int | None


@dataclass
class OpenSet(Shift):
    num_hidden: int = 0
    hidden: Names = None
    val_unknown: bool = True
    oracle: bool = False

    def apply(self, dataset: Dataset) -> Scenario:
        return self.hide(dataset, hidden_classes(dataset, self.num_hidden, self.hidden))

    def hide(self, dataset: Dataset, hidden: list[int]) -> Scenario:
        names = dataset.class_names
        known = [label for label in range(len(names)) if label not in hidden]
        unknown = len(known)
        renumbered = np.full(len(names), unknown)
        renumbered[known] = np.arange(unknown)
        labels = np.where(dataset.labels == UNLABELLED, UNLABELLED, renumbered[dataset.labels])

        def without_unknown(nodes: np.ndarray) -> np.ndarray:
            return nodes[labels[nodes] != unknown]

        train, val, test = vars(dataset.split).values()
        split = Split(
            train if self.oracle else without_unknown(train),
            val if self.val_unknown else without_unknown(val),
            test,
        )
        known_names = tuple(names[label] for label in known)
        class_names = (*known_names, unknown_name(known_names))
        hidden_labels = np.where(labels == unknown, dataset.labels, UNLABELLED)
        dataset = replace(dataset, labels=labels, class_names=class_names, ogb_name=None)
        details = {"hidden_classes": [names[label] for label in hidden], "oracle": self.oracle}
        case = transductive("open_set", dataset, split, open_set=True)
        return Scenario(dataset, [case], details, hidden_labels)


def hidden_classes(dataset: Dataset, num_hidden: int, named: Names) -> list[int]:
    """The named classes or, if none is named, as many as the run's seed picks."""
    chosen = class_numbers(dataset, "hidden", named)
    count = num_hidden if named is None else len(chosen)
    pool = list(range(len(dataset.class_names)))
    if not dataset.fixed_classes:  # a class that only test rows have must not move the draw
        pool = np.intersect1d(pool, dataset.labels[dataset.split.train]).tolist()
    require(
        isinstance(count, int) and 0 <= count <= max(len(pool) - 2, 0),
        f"Cannot hide {count} of the {len(pool)} classes of {dataset.name}: two must stay "
        f"known. Use shift.num_hidden={max(len(pool) - 2, 0)} or fewer.",
    )
    if named is not None:
        return chosen
    return [pool[drawn] for drawn in combination(len(pool), count, runtime.current().seed)]


def class_numbers(dataset: Dataset, key: str, named: Names) -> list[int]:
    names = dataset.class_names
    listed = [named] if isinstance(named, str | int) else named or ()
    for name in listed:
        require(
            str(name) in names,
            f"shift.{key} names {str(name)!r}, which is no class of {dataset.name}. "
            f"Its classes are {', '.join(names)}.",
        )
    return sorted({names.index(str(name)) for name in listed})


def combination(num_classes: int, num_hidden: int, seed: int) -> list[int]:
    """Consecutive seeds walk through every choice of hidden classes, in one shuffled order."""
    total = math.comb(num_classes, num_hidden)
    if total > _MOST_COMBINATIONS_LISTED:
        drawn = np.random.default_rng(seed).choice(num_classes, num_hidden, replace=False)
        return sorted(drawn.tolist())
    position = int(np.random.default_rng(0).permutation(total)[seed % total])
    choices = itertools.combinations(range(num_classes), num_hidden)
    return list(next(itertools.islice(choices, position, None)))


def unknown_name(known_names: Sequence[str]) -> str:
    """`unknown`, unless one of the user's own classes could be taken for it."""
    name, taken = "unknown", {name.casefold() for name in known_names}
    while name in taken:
        name += " (new)"
    return name
