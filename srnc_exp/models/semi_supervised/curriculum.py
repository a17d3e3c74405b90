"""Curriculum labelling (Cascante-Bonilla et al., 2020) of an MLP."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from srnc_exp.models.self_training import by_confidence, keep_best_round, with_guesses
from srnc_exp.models.supervised.mlp import Perceptron
from srnc_exp.nn.training import train
from srnc_exp.settings import require_count
from srnc_exp.task import Task


@dataclass(eq=False, kw_only=True)
class Curriculum(Perceptron):
    """Round r trains a new network on the labels and the surest r / `rounds` of the other nodes.

    Those are picked afresh each round, so an early mistake can be taken back.
    """

    rounds: int = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(rounds=self.rounds)

    def fit(self, task: Task) -> None:
        keep_best_round(self, self._rounds(task))

    def _rounds(self, task: Task) -> Iterator[float]:
        yield self._train_anew(task)
        for number in range(1, self.rounds + 1):
            probabilities = self.network_.probabilities(task.source)
            ranked = by_confidence(probabilities, task.train)
            surest = ranked[: len(ranked) * number // self.rounds]
            yield self._train_anew(
                replace(task, train=with_guesses(task.train, surest, probabilities))
            )

    def _train_anew(self, task: Task) -> float:
        self.start(task)
        return train(self.network_, self.loss(task), self.schedule, self.validator(task))
