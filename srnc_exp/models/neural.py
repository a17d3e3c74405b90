"""What models trained by epochs have in common."""

from dataclasses import dataclass

from srnc_exp.models.base import Model
from srnc_exp.nn.training import Schedule


@dataclass(eq=False, kw_only=True)
class EpochModel(Model):
    epochs: int = 200
    patience: int | None = 50
    learning_rate: float = 0.01
    weight_decay: float = 5e-4

    def __post_init__(self) -> None:
        self.schedule = Schedule(self.epochs, self.patience, self.learning_rate, self.weight_decay)
