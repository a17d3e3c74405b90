"""What a run takes over from the one that `previous` names: accepted labels and group numbers."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.labels import plain_spelling
from srnc_exp.datasets.tables.table import listed
from srnc_exp.errors import require
from srnc_exp.migrations.handovers import upgraded_handover
from srnc_exp.review.finding import RowFinder
from srnc_exp.review.handover import read_stored, surest_rows
from srnc_exp.review.numbering import continued_numbers, renumbered
from srnc_exp.shifts.base import Scenario, Shift
from srnc_exp.store.storage import digest
from srnc_exp.task import UNLABELLED, Dataset, NodePredictions

MODEL_LABELLED = "model-labelled"  # the split of a row whose label came from an accepted group


class Lineage:
    """Without `previous` it changes nothing. `accepted` has entries such as "7=vouchers"."""

    def __init__(self, previous: str | None = None, accepted: Sequence[str] | None = None) -> None:
        require(previous is not None or not accepted, "accepted needs previous=RUN.")
        require(not isinstance(accepted, str), "accepted is a list, such as ['7=vouchers'].")
        self._folder = None if previous is None else Path(str(previous)).expanduser()
        self._names = _names_by_group(accepted or ())
        self.unplaced: list[dict[str, Any]] = []  # as in `Handover`

    def fingerprint(self) -> str:
        """A hash of all that is taken over, so that a run's id does not depend on a path."""
        named = {"model_labels": self._with_names(self._stored["model_labels"])}
        return digest([self._stored | named, sorted(self._names.items())])

    def scenario(
        self, shift: Shift, dataset: Dataset, source: DatasetSource | None = None
    ) -> Scenario:
        """The shift's scenario, with the model-labelled rows among those that it trains on."""
        if self._folder is None:
            return shift.apply(dataset)
        finder = RowFinder(dataset, source)
        self._parent = upgraded_handover(self._stored, self._folder, dataset, source)
        self._old_rows = finder.positions(self._parent.reading, self._parent.keys)
        self._require_named_rows(dataset, finder)
        if (self._old_rows < 0).all():
            runtime.warn(
                "no_shared_rows",
                f"No row of {dataset.name} was in the previous run, so no group keeps its number.",
            )
        scenario = shift.apply(self._labelled(dataset, self._placed(dataset, finder)))
        scored = [case.task.target.rows[case.answers.nodes] for case in scenario.cases]
        first = scenario.cases[0].task
        require(
            not np.isin(self._rows, np.r_[first.validation.rows[first.val.nodes], *scored]).any(),
            "This shift would score model-labelled rows. Use shift=open_set or shift=none.",
        )
        return scenario

    def continued(self, nodes: NodePredictions) -> NodePredictions:
        """The run's predictions, with the parent's group numbers and model-labelled rows marked."""
        if self._folder is None:
            return nodes
        parent, split = self._parent, nodes.split.copy()
        split[self._rows] = MODEL_LABELLED
        nodes = replace(nodes, split=split)
        runtime.note("parent", self._stored["run"])
        runtime.note("accepted", {str(group): name for group, name in self._names.items()})
        runtime.note("model_labelled", len(self._rows))
        runtime.note("unplaced_labels", sum(len(labels["keys"]) for labels in self.unplaced))
        if nodes.clusters is None:
            return nodes
        shared = self._old_rows >= 0
        old = self._old_rows[shared]
        unnamed = parent.grouped & ~np.isin(parent.clusters, list(self._names))
        numbers = continued_numbers(
            (parent.clusters[old], unnamed[old]),
            (nodes.clusters[shared], nodes.predictions[shared] == len(nodes.class_names) - 1),
            count=int(nodes.clusters.max()) + 1,
            unused=parent.unused,
        )
        runtime.note("cluster_numbers", numbers)
        return renumbered(nodes, numbers)

    @cached_property
    def _stored(self) -> dict[str, Any]:
        assert self._folder is not None
        return read_stored(self._folder)

    @cached_property
    def _chosen(self) -> dict[int, np.ndarray]:
        """By named group, the parent's rows that get the name."""
        stored = self._stored
        groups = np.unique(stored["clusters"][stored["grouped"]]).tolist()
        chosen = {group: surest_rows(stored, group) for group in self._names}
        for group, rows in chosen.items():
            require(
                group in groups,
                f"{stored['run']} has no group {group}. Its groups are "
                f"{', '.join(map(str, groups)) or 'none'}.",
            )
            require(
                len(rows),
                f"Every row of group {group} has a label, is held out, or has a copy outside it.",
            )
        return chosen

    def _with_names(self, model_labels: np.ndarray) -> np.ndarray:
        labels = model_labels.copy()
        for group, rows in self._chosen.items():
            labels[rows] = self._names[group]
        return labels

    def _require_named_rows(self, dataset: Dataset, finder: RowFinder) -> None:
        keys = self._parent.keys
        for group, rows in self._chosen.items():
            found = np.isin(keys[rows], keys[self._old_rows[self._old_rows >= 0]]).sum()
            require(
                2 * found >= len(rows),
                f"{dataset.name} has changed since the run: of the {len(rows):,} rows that would "
                f"name group {group}, {found:,} still have their id and content. {finder.obstacle}"
                f"{' ' * bool(finder.obstacle)}Nothing was accepted. Name the table as it was with "
                "dataset.nodes, or train on it as it is and accept a group of that run.",
            )

    def _placed(self, dataset: Dataset, finder: RowFinder) -> np.ndarray:
        """Each row's accepted label, or "". The newest wins, and those without a row are kept."""
        parent, names = self._parent, np.full(len(dataset), "", object)
        given = self._with_names(parent.model_labels)
        own = {"reading": parent.reading, "keys": parent.keys[given != ""]}
        for labels in [own | {"names": given[given != ""]}, *parent.unplaced]:
            keys = labels["keys"]
            if not len(keys):
                continue
            found = finder.positions(labels["reading"], keys)
            names = np.where(names == "", np.append(labels["names"], "")[found], names)
            if (lost := ~np.isin(keys, keys[found[found >= 0]])).any():
                self.unplaced.append(labels | {"keys": keys[lost], "names": labels["names"][lost]})
        if counts := Counter(name for labels in self.unplaced for name in labels["names"]):
            runtime.warn(
                "accepted_rows_missing",
                f"Some accepted labels are unplaced, since {dataset.name} lacks their rows or has "
                f"changed them: {listed([f'{name} ({n:,})' for name, n in counts.items()])}. This "
                "run does not learn from them, and hands them on to a later one that has the rows. "
                f"{finder.obstacle}".strip(),
            )
        return names

    def _labelled(self, dataset: Dataset, names: np.ndarray) -> Dataset:
        """A label of the user's always wins, and a row that is held out stays so."""
        free = (names != "") & (dataset.labels == UNLABELLED)
        free[np.r_[dataset.split.val, dataset.split.test]] = False
        self._rows = rows = np.flatnonzero(free)
        classes, labels = list(dataset.class_names), dataset.labels.copy()
        for name in sorted(set(names[rows])):
            alike = [known for known in classes if plain_spelling(known) == plain_spelling(name)]
            if not alike:
                classes.append(name)
            own = rows[names[rows] == name]
            labels[own] = classes.index(name if name in classes else alike[0])
            runtime.say(f"  model-labelled as {classes[labels[own[0]]]}: {len(own):,} rows")
        split = replace(dataset.split, train=np.union1d(dataset.split.train, rows))
        return replace(dataset, labels=labels, class_names=tuple(classes), split=split)


def _names_by_group(accepted: Sequence[str]) -> dict[int, str]:
    names: dict[int, str] = {}
    for entry in accepted:
        typed = unicodedata.normalize("NFC", str(entry))
        group, _, name = (part.strip() for part in typed.partition("="))
        require(group.isdecimal() and name, f"Write GROUP=NAME, as in 7=vouchers, not {entry!r}.")
        require(
            plain_spelling(name) != "unknown",
            f"Group {group} is unknown already. Leave it out, or give it another name.",
        )
        require(names.setdefault(int(group), name) == name, f"Group {group} has two names.")
    return names
