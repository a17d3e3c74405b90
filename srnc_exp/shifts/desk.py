"""A benchmark made to look like a user's table: few labels, chosen unevenly, and new classes."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.splits import first_of_each_class
from srnc_exp.errors import require
from srnc_exp.settings import require_choice, require_rate, require_share
from srnc_exp.shifts.base import Scenario, Shift
from srnc_exp.shifts.open_set import OpenSet
from srnc_exp.task import UNLABELLED, Dataset, Split


@dataclass
class Desk(Shift):
    """The dataset's own split is ignored, and every unlabelled row is a test row.

    conf/shift/desk.yaml explains the settings.
    """

    rows: int = 5000
    known_share: float = 0.75
    label_share: float = 0.1
    labels_per_class: int | None = None
    labelled: str = "random"
    val_share: float = 0.0
    thin_classes: int = 0
    thin_labels: int = 3
    new_share: float | None = None
    copies: int = 0
    scored: str = "all"
    bias: float = 1.0

    def __post_init__(self) -> None:
        require_share("shift", known_share=self.known_share, label_share=self.label_share)
        require_rate("shift", bias=self.bias)
        require_choice(("random", "shortest", "oldest"), "shift", labelled=self.labelled)
        require_choice(("all", "thin", "copies"), "shift", scored=self.scored)

    def apply(self, dataset: Dataset) -> Scenario:
        rng = runtime.generator("desk")
        rows = rng.permutation(np.flatnonzero(dataset.labels != UNLABELLED))[: self.rows]
        classes = rng.permutation(np.unique(dataset.labels[rows]))
        known, hidden = np.split(classes, [max(round(self.known_share * len(classes)), 2)])
        if self.new_share is not None:
            # One new class, cut down to its share of the rows.
            old, hidden = rows[np.isin(dataset.labels[rows], known)], hidden[:1]
            new = rows[np.isin(dataset.labels[rows], hidden)]
            rows = rng.permutation(np.r_[old, new[: round(self.new_share * len(old))]])
        labels = dataset.labels[rows]

        thin = known[: self.thin_classes]
        counts = np.round(self.label_share * np.bincount(labels, minlength=classes.max() + 1))
        counts[:] = self.labels_per_class or counts.clip(1)
        counts[thin], counts[hidden] = self.thin_labels, 0
        order = _blurred(self._order(dataset, rows), self.bias)
        chosen = first_of_each_class(labels, order, counts.astype(int))
        val = first_of_each_class(labels, chosen, (self.val_share * counts + 0.5).astype(int))
        train = np.setdiff1d(chosen, val)

        copies = len(rows) + np.arange(self.copies)
        rows = np.r_[rows, np.full(self.copies, rows[rng.choice(train)])]
        test = np.setdiff1d(np.arange(len(rows)), chosen)
        of_thin_classes = test[np.isin(dataset.labels[rows[test]], thin)]
        test = {"all": test, "thin": of_thin_classes, "copies": copies}[self.scored]
        table = _of_rows(dataset, rows, Split(train, val, test))
        names = [name for label, name in enumerate(table.class_names) if label not in known]
        scenario = OpenSet(hidden=names, val_unknown=False).apply(table)
        return replace(scenario, hidden_labels=None, true_classes=table.labels)

    def _order(self, dataset: Dataset, rows: np.ndarray) -> np.ndarray:
        """Positions in the shuffled `rows`, those that get labels first."""
        if self.labelled == "shortest":
            require(dataset.text is not None, "shift.labelled=shortest needs a dataset of texts.")
            assert dataset.text is not None
            return np.argsort([len(text) for text in dataset.text[rows]], kind="stable")
        if self.labelled == "oldest":
            require(dataset.time is not None, "shift.labelled=oldest needs a dataset with times.")
            assert dataset.time is not None
            return np.argsort(dataset.time[rows], kind="stable")
        return np.arange(len(rows))


def _blurred(order: np.ndarray, bias: float) -> np.ndarray:
    """Each row's place is that mix of its place in `order` and in the shuffled rows."""
    return order[np.argsort(bias * np.arange(len(order)) + (1 - bias) * order, kind="stable")]


def _of_rows(dataset: Dataset, rows: np.ndarray, split: Split) -> Dataset:
    columns = {name: getattr(dataset, name) for name in ("features", "labels", "time", "text")}
    return replace(
        dataset,
        **{name: values[rows] for name, values in columns.items() if values is not None},
        adjacency=None if dataset.adjacency is None else dataset.adjacency[rows][:, rows],
        ids=None,
        split=split,
        caveat="its rows and labels were drawn anew",
    )
