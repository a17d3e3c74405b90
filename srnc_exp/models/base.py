"""The contract that every model keeps."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
import scipy.sparse as sp

from srnc_exp.errors import require
from srnc_exp.models.memory import bytes_of, require_room
from srnc_exp.models.search_space import SearchSpace
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Prediction, Task

EVERY_SHIFT = ("open_set", "temporal", "cross_graph", "none")


class Model(Fitted, ABC):
    """A node classifier. Draw random numbers from torch's generator or `runtime.generator`."""

    shifts: ClassVar[tuple[str, ...]] = EVERY_SHIFT
    inductive: ClassVar[bool] = True  # can score nodes that `fit` never saw
    adapts: ClassVar[bool] = False  # reads the target graph, so it is fitted for each test period
    refits: ClassVar[bool] = False  # once scored on a user's split, it learns again from all labels
    needs_validation: ClassVar[bool] = False  # cannot train without validation labels
    search_space: ClassVar[SearchSpace] = {}

    @property
    def adjustable(self) -> tuple[str, ...]:
        """The settings that only `predict` reads, so that they can change after training."""
        return ()

    def __post_init__(self) -> None:
        """Raise UsageError for a setting that is wrong whatever the task."""

    def handles(self, task: Task) -> bool:
        return task.shift in self.shifts or _kind_of_shift(task) in self.shifts

    def check(self, task: Task) -> None:
        """Raise UsageError, before any training, if this model cannot serve the task."""
        name = type(self).__name__
        cures = " or ".join(f"shift={shift}" for shift in self.shifts)
        require(
            self.handles(task),
            f"{name} does not handle shift={task.shift}. Use {cures}, or another model.",
        )
        require(
            self.inductive or task.target is task.source,
            f"{name} cannot score nodes outside its training graph. Use shift=none, and leave "
            "shift.inductive false.",
        )
        require_room(name, task.target, *self.memory_needed(task))

    def memory_needed(self, task: Task) -> tuple[float, str]:
        """The run's peak in bytes, on the low side, and what to try if that is too much.

        Any run holds the edges, the features raw and scaled, and the probabilities twice.
        """
        graph = task.target
        held = 2 * bytes_of(graph.features) + bytes_of(graph.adjacency)
        return held + 8 * len(graph) * task.num_outputs, "Use more memory, or fewer rows."

    @abstractmethod
    def fit(self, task: Task) -> None: ...

    @abstractmethod
    def predict(self, graph: Graph) -> Prediction: ...

    def predict_nodes(self, graph: Graph, nodes: np.ndarray) -> Prediction:
        """Of some nodes alone. Override it where that costs less than all of them."""
        return self.predict(graph).of(nodes)

    def learned_graph(self, graph: Graph) -> sp.csr_array:
        """The edges by which the model reads the graph: the given ones, unless it learns others."""
        return graph.edges


def require_no_oracle(model: Model, task: Task) -> None:
    require(
        task.num_trained == task.num_known,
        f"{type(model).__name__} cannot learn from shift.oracle=true. Use model=gcn.",
    )


def _kind_of_shift(task: Task) -> str:
    """The one of EVERY_SHIFT whose shape the task has, so that a new shift needs no new models."""
    if task.shift in EVERY_SHIFT:
        return task.shift
    if task.open_set:
        return "open_set"
    if task.target is task.source:
        return "none"
    return "temporal" if np.isin(task.source.rows, task.target.rows).any() else "cross_graph"
