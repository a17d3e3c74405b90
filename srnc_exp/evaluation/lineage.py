"""What a run takes over from the one that `previous` names: accepted labels and group numbers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.evaluation.numbering import continued_numbers, renumbered
from srnc_exp.shifts.base import Scenario, Shift
from srnc_exp.store.legacy import Legacy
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

    def fingerprint(self) -> str:
        """A hash of all that is taken over, so that a run's id does not depend on a path."""
        return digest([vars(self._parent), sorted(self._names.items())])

    def scenario(self, shift: Shift, dataset: Dataset) -> Scenario:
        """The shift's scenario, with the model-labelled rows among those that it trains on."""
        if self._folder is None:
            return shift.apply(dataset)
        self._old_rows = self._parent.positions_of(dataset)
        if (self._old_rows < 0).all():
            runtime.warn(
                "no_shared_rows",
                f"No row of {dataset.name} was in the previous run, so no group keeps its number.",
            )
        scenario = shift.apply(self._labelled(dataset))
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
        runtime.note("parent", parent.run)
        runtime.note("accepted", {str(group): name for group, name in self._names.items()})
        runtime.note("model_labelled", len(self._rows))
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
    def _parent(self) -> Legacy:
        assert self._folder is not None
        parent = Legacy.read(self._folder)
        groups = np.unique(parent.clusters[parent.grouped]).tolist()
        labels = parent.model_labels.copy()
        for group, name in self._names.items():
            require(
                group in groups,
                f"{parent.run} has no group {group}. Its groups are "
                f"{', '.join(map(str, groups)) or 'none'}.",
            )
            rows = parent.surest_rows(group)
            require(len(rows), f"Every row of group {group} has a label or is held out already.")
            labels[rows] = name
        return replace(parent, model_labels=labels)

    def _labelled(self, dataset: Dataset) -> Dataset:
        """A label of the user's always wins, and a row that is held out stays so."""
        names = np.append(self._parent.model_labels, "")[self._old_rows]
        if lost := set(self._parent.model_labels) - {*names, *dataset.class_names, ""}:
            runtime.warn(
                "accepted_rows_missing",
                f"{dataset.name} has none of the rows that were accepted as "
                f"{', '.join(sorted(lost))}, so this run does not know that class.",
            )
        free = (names != "") & (dataset.labels == UNLABELLED)
        free[np.r_[dataset.split.val, dataset.split.test]] = False
        self._rows = rows = np.flatnonzero(free)
        classes, labels = list(dataset.class_names), dataset.labels.copy()
        for name in sorted(set(names[rows])):
            alike = [known for known in classes if known.casefold() == name.casefold()]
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
        group, _, name = (part.strip() for part in str(entry).partition("="))
        require(group.isdecimal() and name, f"Write GROUP=NAME, as in 7=vouchers, not {entry!r}.")
        require(
            name.casefold() != "unknown",
            f"Group {group} is unknown already. Leave it out, or give it another name.",
        )
        require(names.setdefault(int(group), name) == name, f"Group {group} has two names.")
    return names
