"""Labels that were accepted after a run, and how they join a table's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.task import UNLABELLED, Dataset

# The split of a row that has no label in the table, and got one from a group or from a person.
MODEL_LABELLED, REVIEWED = "model-labelled", "reviewed"


class Accepted(NamedTuple):
    """One entry for each row."""

    names: np.ndarray  # a class, or ""
    by_person: np.ndarray
    overruled: np.ndarray  # the table's label that a person replaced, or ""

    @classmethod
    def stored(cls, names: np.ndarray, parts: dict[str, Any]) -> "Accepted":
        """`parts` has the other two arrays, unless all the names came from groups."""
        if parts.get("by_person") is None:
            return cls(names.copy(), np.zeros(len(names), bool), np.full(len(names), "", object))
        return cls(names.copy(), parts["by_person"].copy(), parts["overruled"].copy())

    def of(self, rows: np.ndarray) -> "Accepted":
        return Accepted(*(values[rows] for values in self))

    def put(self, rows: np.ndarray, other: Sequence[Any]) -> None:
        for values, new in zip(self, other, strict=True):
            values[rows] = new


def with_accepted(dataset: Dataset, offered: Accepted) -> tuple[Dataset, Accepted, np.ndarray]:
    """The labelled dataset, the labels that it took, and the rows that train for the first time.

    The table's label wins, unless it is the very one that a person replaced. A row that is held
    out stays so, and only a person may label it.
    """
    is_open = dataset.labels == UNLABELLED
    is_held_out = np.isin(np.arange(len(dataset)), np.r_[dataset.split.val, dataset.split.test])
    taken = (offered.names != "") & is_open & (offered.by_person | ~is_held_out)
    for row in np.flatnonzero((offered.overruled != "") & ~is_open):
        own = dataset.class_names[dataset.labels[row]]
        taken[row] = plain_spelling(own) == plain_spelling(offered.overruled[row])

    classes, labels = list(dataset.class_names), dataset.labels.copy()
    names = np.where(taken, offered.names, "")
    for name in sorted(set(names[taken])):
        alike = [known for known in classes if plain_spelling(known) == plain_spelling(name)]
        if not alike:
            classes.append(name)
        own = names == name
        labels[own] = label = classes.index(name if name in classes else alike[0])
        for how, rows in ((MODEL_LABELLED, ~offered.by_person), (REVIEWED, offered.by_person)):
            if count := (own & rows).sum():
                runtime.say(f"  {how} as {classes[label]}: {count:,} row{'s' * int(count > 1)}")
    added = np.flatnonzero(taken & is_open & ~is_held_out)
    split = replace(dataset.split, train=np.union1d(dataset.split.train, added))
    labelled = replace(dataset, labels=labels, class_names=tuple(classes), split=split)
    names = np.where(taken, np.array(classes, object)[labels], "")
    return labelled, Accepted(names, offered.by_person & taken, offered.overruled), added
