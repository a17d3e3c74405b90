"""What a run takes over from the one that `previous` names: accepted labels and group numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.datasets.tables.table import listed
from srnc_exp.errors import require
from srnc_exp.migrations.handovers import upgraded_handover
from srnc_exp.review.accepted import MODEL_LABELLED, REVIEWED, Accepted, with_accepted
from srnc_exp.review.changes import changes
from srnc_exp.review.finding import RowFinder
from srnc_exp.review.numbering import continued_numbers, renumbered
from srnc_exp.review.previous import Previous
from srnc_exp.shifts.base import Scenario, Shift
from srnc_exp.task import Dataset, NodePredictions


class Lineage:
    """Without `previous` it changes nothing. `accepted` has entries such as "7=vouchers".

    `labels` is a file of decisions on single rows of that run.
    """

    def __init__(
        self,
        previous: str | None = None,
        accepted: Sequence[str] | None = None,
        labels: str | None = None,
    ) -> None:
        require(
            previous is not None or not (accepted or labels),
            "accepted and labels need previous=RUN.",
        )
        require(not isinstance(accepted, str), "accepted is a list, such as ['7=vouchers'].")
        folder, file = (
            None if path is None else Path(str(path)).expanduser() for path in (previous, labels)
        )
        self._previous = None if folder is None else Previous(folder, accepted or (), file)
        self.unplaced: list[dict[str, Any]] = []  # as in `Handover`
        self.taken: Accepted | None = None  # by today's rows
        self.before: np.ndarray | None = None  # their classes in the previous run

    def fingerprint(self) -> str | None:
        return self._previous.fingerprint() if self._previous else None

    def scenario(
        self, shift: Shift, dataset: Dataset, source: DatasetSource | None = None
    ) -> Scenario:
        """The shift's scenario, with the model-labelled rows among those that it trains on."""
        if (previous := self._previous) is None:
            return shift.apply(dataset)
        finder = RowFinder(dataset, source)
        self._parent = upgraded_handover(previous.stored, previous.folder, dataset, source)
        self._old_rows = finder.positions(self._parent.reading, self._parent.keys)
        self._require_named_rows(previous, dataset, finder)
        if (self._old_rows < 0).all():
            runtime.warn(
                "no_shared_rows",
                f"No row of {dataset.name} was in the previous run, so no group keeps its number.",
            )
        dataset, self.taken, self._rows = with_accepted(
            dataset, self._placed(previous, dataset, finder)
        )
        scenario = shift.apply(dataset)
        scored = [case.task.target.rows[case.answers.nodes] for case in scenario.cases]
        first = scenario.cases[0].task
        require(
            not np.isin(self._rows, np.r_[first.validation.rows[first.val.nodes], *scored]).any(),
            "This shift would score model-labelled rows. Use shift=open_set or shift=none.",
        )
        return scenario

    def continued(self, nodes: NodePredictions) -> NodePredictions:
        """The run's predictions, with the parent's group numbers and the accepted rows marked."""
        if (previous := self._previous) is None or self.taken is None:
            return nodes
        split, by_person = nodes.split.copy(), self.taken.by_person
        split[self._rows] = np.where(by_person[self._rows], REVIEWED, MODEL_LABELLED)
        nodes, names = replace(nodes, split=split), previous.names_of_groups()
        runtime.note("parent", previous.stored["run"])
        runtime.note("accepted", {str(group): name for group, name in names.items()})
        runtime.note("model_labelled", int((split == MODEL_LABELLED).sum()))
        runtime.note("reviewed", int(by_person.sum()))
        runtime.note("unplaced_labels", sum(len(labels["keys"]) for labels in self.unplaced))
        if nodes.clusters is not None:
            parent, shared = self._parent, self._old_rows >= 0
            old, unnamed = self._old_rows[shared], ~np.isin(parent.clusters, list(names))
            numbers = continued_numbers(
                (parent.clusters[old], (parent.grouped & unnamed)[old]),
                (nodes.clusters[shared], nodes.predictions[shared] == len(nodes.class_names) - 1),
                count=int(nodes.clusters.max()) + 1,
                unused=parent.unused,
            )
            runtime.note("cluster_numbers", numbers)
            nodes = renumbered(nodes, numbers)
        if previous.answers:
            self.before = np.append(previous.answers["prediction"], "")[self._old_rows]
            scores = previous.record["metrics"]
            runtime.note("changes", changes(self._parent, scores, self.before, nodes))
        return nodes

    def _require_named_rows(self, previous: Previous, dataset: Dataset, finder: RowFinder) -> None:
        keys = self._parent.keys
        for group, rows in previous.chosen.items():
            found = np.isin(keys[rows], keys[self._old_rows[self._old_rows >= 0]]).sum()
            require(
                2 * found >= len(rows),
                f"{dataset.name} has changed since the run: of the {len(rows):,} rows that would "
                f"name group {group}, {found:,} still have their id and content. {finder.obstacle}"
                f"{' ' * bool(finder.obstacle)}Nothing was accepted. Name the table as it was with "
                "dataset.nodes, or train on it as it is and accept a group of that run.",
            )

    def _placed(self, previous: Previous, dataset: Dataset, finder: RowFinder) -> Accepted:
        """Each row's accepted label. The newest wins, and those without a row are kept."""
        parent, placed = self._parent, Accepted.stored(np.full(len(dataset), "", object), {})
        given = previous.given(Accepted.stored(parent.model_labels, vars(parent)))
        named = np.flatnonzero(given.names != "")
        own = {"reading": parent.reading, "keys": parent.keys[named], **given.of(named)._asdict()}
        for entry in [own, *parent.unplaced]:
            keys, labels = entry["keys"], Accepted.stored(entry["names"], entry)
            if not len(keys):
                continue
            found = finder.positions(entry["reading"], keys)
            rows = np.flatnonzero((found >= 0) & (placed.names == ""))
            placed.put(rows, labels.of(found[rows]))
            if (lost := ~np.isin(keys, keys[found[found >= 0]])).any():
                self.unplaced.append(entry | {"keys": keys[lost], **labels.of(lost)._asdict()})
        if counts := Counter(name for labels in self.unplaced for name in labels["names"]):
            runtime.warn(
                "accepted_rows_missing",
                f"Some accepted labels are unplaced, since {dataset.name} lacks their rows or has "
                f"changed them: {listed([f'{name} ({n:,})' for name, n in counts.items()])}. This "
                "run does not learn from them, and hands them on to a later one that has the rows. "
                f"{finder.obstacle}".strip(),
            )
        return placed
