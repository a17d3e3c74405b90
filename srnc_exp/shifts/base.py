"""What a shift returns: Tasks and, apart from them, the answers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp.errors import require
from srnc_exp.task import UNLABELLED, Dataset, Labelled, Split, Task

_BANDS = 3


@dataclass(frozen=True, eq=False)
class Case:
    name: str  # of its test set
    task: Task
    answers: Labelled  # in task.target; may be empty


@dataclass(frozen=True, eq=False)
class Scenario:
    dataset: Dataset  # its labels and class names are those of the tasks, unknown included
    cases: list[Case]  # they share their source and validation graphs
    details: dict[str, Any] = field(default_factory=dict)
    hidden_labels: np.ndarray | None = None  # a node's class if that is hidden, else UNLABELLED
    true_classes: np.ndarray | None = None  # set to score the test nodes as a clustering too
    inductive: bool = False  # `fit` is not given the target


class Shift(ABC):
    @abstractmethod
    def apply(self, dataset: Dataset) -> Scenario: ...

    def fetch(self) -> list[Path]:
        """The files of any data that the shift reads itself, after downloading missing ones."""
        return []

    def fingerprint(self) -> str | None:
        """A hash of that data's content, which becomes part of the run's id."""
        return None


def labelled(labels: np.ndarray, nodes: np.ndarray) -> Labelled:
    """Those of `nodes` that have a label."""
    nodes = nodes[labels[nodes] != UNLABELLED]
    return Labelled(nodes, labels[nodes])


def require_two_classes(train: Labelled) -> None:
    found = len(np.unique(train.labels))
    require(found >= 2, f"Training needs labels of two classes or more, and has {found}.")


def bands(values: np.ndarray) -> np.ndarray:
    """Environments of about equal size, numbered from the least values. Ties share one."""
    ordered = np.sort(values)
    middles = ordered.searchsorted(values) + ordered.searchsorted(values, "right")
    return np.unique(middles * _BANDS // (2 * len(values)), return_inverse=True)[1]


def transductive(
    shift: str,
    dataset: Dataset,
    split: Split,
    open_set: bool = False,
    environments: np.ndarray | None = None,
) -> Case:
    """The case in which one graph is source, validation and target."""
    graph = dataset.graph()
    train, val, test = (labelled(dataset.labels, nodes) for nodes in vars(split).values())
    require_two_classes(train)
    queries = np.setdiff1d(graph.rows, np.r_[train.nodes, val.nodes])
    known = dataset.class_names[:-1] if open_set else dataset.class_names
    task = Task(shift, graph, graph, graph, train, val, queries, known, open_set, environments)
    return Case("test", task, test)
