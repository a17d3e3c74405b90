"""The base of everything that learns and can be saved: feature steps, graph sources, models."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from srnc_exp.errors import UsageError, require
from srnc_exp.task import Graph, Task


class Fitted:
    """Constructors store settings. What `fit` learns goes in attributes whose names end in `_`.

    Those may be trees of arrays (see `storage`), torch modules or other `Fitted` objects, and are
    saved and restored with no further code, except that `build` must create the last two kinds.
    """

    def build(self) -> None:
        """Create untrained modules from the settings and the plain learned attributes."""

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"values": {}, "modules": {}, "parts": {}}
        for name, value in vars(self).items():
            if not name.endswith("_"):
                continue
            if isinstance(value, Fitted):
                state["parts"][name] = value.state()
            elif hasattr(value, "state_dict"):
                weights = value.state_dict().items()
                state["modules"][name] = {key: item.cpu().numpy().copy() for key, item in weights}
            else:
                state["values"][name] = value
        return state

    def restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state["values"])
        self.build()
        for name in [*state["modules"], *state["parts"]]:
            require(
                hasattr(self, name),
                f"{type(self).__name__} has saved `{name}`, but no build() that creates it, so it "
                f"cannot be loaded. Add a method build(self) that sets self.{name} to an untrained "
                "one, from the settings and from sizes that fit() keeps in attributes ending in _.",
            )
        for name, weights in state["modules"].items():
            import torch

            tensors = {key: torch.tensor(array) for key, array in weights.items()}
            getattr(self, name).load_state_dict(tensors)
        for name, part in state["parts"].items():
            getattr(self, name).restore(part)


class TaskStep(Fitted, ABC):
    """Maps Task to Task. It learns from the source, so one fit serves every test period."""

    _fitted_on: Graph | None = None

    def check(self, task: Task) -> None:
        """Raise UsageError, before any training, if this step cannot serve the task."""

    def fit(self, task: Task) -> None:
        """Learn from the source and validation graphs; never from the target."""

    @abstractmethod
    def transform(self, graph: Graph) -> Graph: ...

    def fetch(self) -> None:
        """Download what the step needs, such as a pretrained model, for a later offline run."""

    def remember(self, graph: Graph) -> None:
        """Before saving: keep whatever makes `transform` quicker on this graph plus a few rows."""

    def for_export(self) -> "TaskStep":
        """The fitted step with no training row in it. Return `self` if it holds none."""
        raise UsageError(
            f"{type(self).__name__} may hold training rows. Give it a method for_export()."
        )

    def __call__(self, task: Task) -> Task:
        if self._fitted_on is not task.source:
            self.fit(task)
            self._fitted_on = task.source
            self._shared = {graph: self.transform(graph) for graph in task.training_graphs()}
        shared = self._shared
        target = shared[task.target] if task.target in shared else self.transform(task.target)
        return replace(
            task, source=shared[task.source], validation=shared[task.validation], target=target
        )
