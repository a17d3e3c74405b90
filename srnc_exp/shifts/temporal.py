"""Temporal shift: each period's graph is a snapshot of all nodes up to the period's end."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from srnc_exp.errors import UsageError, require
from srnc_exp.shifts.base import Case, Scenario, Shift, bands, labelled, require_two_classes
from srnc_exp.task import Dataset, Graph, Labelled, Task

End = int | str


@dataclass
class Temporal(Shift):
    train_end: End | None = None
    val_end: End | None = None
    test_ends: Sequence[End] | End | None = None

    def apply(self, dataset: Dataset) -> Scenario:
        if dataset.time is None:
            raise UsageError(
                f"{dataset.name} has no years or dates, which shift=temporal needs. Use "
                "shift=open_set or shift=none, or dataset=pubmed, ogbn_arxiv or a csv with "
                "dataset.time."
            )
        time = dataset.time
        ends = self._ends(time)
        limits = [_limit(end, time) for end in ends]
        require(
            all(early < late for early, late in itertools.pairwise(limits)),
            f"shift.train_end, shift.val_end and shift.test_ends must rise, and are {ends}.",
        )

        def period(number: int) -> tuple[Graph, np.ndarray, Labelled]:
            rows = np.flatnonzero(time <= limits[number])
            fresh = (
                np.flatnonzero(time[rows] > limits[number - 1]) if number else np.arange(len(rows))
            )
            require(
                len(fresh),
                f"No node falls in the period that ends {ends[number]}. "
                f"The data runs from {time.min()} to {time.max()}.",
            )
            return dataset.graph(rows), fresh, labelled(dataset.labels[rows], fresh)

        (source, _, train), (validation, _, val) = period(0), period(1)
        require_two_classes(train)
        cases, environments = [], bands(time[source.rows[train.nodes]])
        for number in range(2, len(ends)):
            target, queries, answers = period(number)
            task = Task(
                "temporal", source, validation, target, train, val, queries, dataset.class_names
            )
            task = replace(task, environments=environments)
            previous = ends[number - 1]
            start = previous + 1 if isinstance(previous, int) else limits[number - 1] + 1
            cases.append(Case(f"test_{start}_{ends[number]}", task, answers))
        return Scenario(replace(dataset, ogb_name=None), cases)

    def _ends(self, time: np.ndarray) -> list[End]:
        tests = [self.test_ends] if isinstance(self.test_ends, End) else self.test_ends
        if self.train_end is None or self.val_end is None or not tests:
            ordered = np.sort(time)
            raise UsageError(
                "shift=temporal needs the last year or date of each period, such as "
                f"shift.train_end={ordered[len(time) // 2]} "
                f"shift.val_end={ordered[len(time) * 3 // 4]} shift.test_ends=[{ordered[-1]}]"
            )
        return [self.train_end, self.val_end, *tests]


def _limit(end: End, time: np.ndarray) -> np.datetime64 | int:
    """The last year or day that `end` includes, in the unit of `time`."""
    if time.dtype.kind != "M":
        if not isinstance(end, int):
            raise UsageError(f"The data has years, so a period must end in a year, not {end!r}.")
        return end
    try:
        return (np.datetime64(str(end)) + 1).astype("datetime64[D]") - 1
    except ValueError:
        raise UsageError(f"Write the period end {end!r} as 2020, 2020-06 or 2020-06-30.") from None
