"""The one training loop."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from srnc_exp import runtime
from srnc_exp.errors import TrainingDiverged
from srnc_exp.nn.adam import Adam
from srnc_exp.nn.allocator import keep_freed_memory
from srnc_exp.nn.ops.classes import cross_entropy
from srnc_exp.settings import require_count, require_weight

Validator = Callable[[], float]


@dataclass(frozen=True)
class Schedule:
    epochs: int = 200
    patience: int | None = None  # epochs without a better score; None runs them all
    learning_rate: float = 0.01
    weight_decay: float = 5e-4

    def __post_init__(self) -> None:
        require_count(epochs=self.epochs, patience=1 if self.patience is None else self.patience)
        require_weight(learning_rate=self.learning_rate, weight_decay=self.weight_decay)


def train(
    network: nn.Module,
    loss: Callable[[], Tensor],
    schedule: Schedule,
    validate: Validator | None = None,
    stage: str = "classifier",
    optimizers: Sequence[Adam | torch.optim.Optimizer] | None = None,
    score_name: str = "val_micro_f1",
) -> float:
    """Minimise `loss`, one step an epoch, and return the best validation score (NaN with none).

    The network is left in evaluation mode, at its best epoch, or at its last without `validate`.
    """
    keep_freed_memory()
    optimizers = optimizers or [
        Adam(network.parameters(), schedule.learning_rate, schedule.weight_decay)
    ]
    best_score, best_epoch, best_weights = -math.inf, 0, None
    for epoch in range(1, schedule.epochs + 1):
        network.train()
        value = loss()
        logged = {"loss": value.item()}
        if not math.isfinite(logged["loss"]):
            raise TrainingDiverged(
                f"The loss of {stage} became {logged['loss']} at epoch {epoch}. "
                "A lower learning rate may help."
            )
        value.backward()
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        if validate is not None:
            network.eval()
            with torch.no_grad():
                score = logged[score_name] = validate()
            if score > best_score:
                best_score, best_epoch, best_weights = score, epoch, snapshot(network)
        runtime.log(stage, epoch, schedule.epochs, **logged)
        if validate and schedule.patience and epoch - best_epoch >= schedule.patience:
            break
    network.eval()
    if best_weights is None:
        return math.nan
    network.load_state_dict(best_weights)
    return best_score


def snapshot(network: nn.Module) -> dict[str, Tensor]:
    return {name: weights.clone() for name, weights in network.state_dict().items()}


def accuracy(logits: Tensor, labels: Tensor) -> float:
    """Micro-F1, less a sliver of the loss so that ties go to the better fit.

    A label beyond the logits' columns (unknown, to a closed-set network) counts as a miss.
    """
    hits = (logits.argmax(dim=1) == labels).sum().item()
    known = labels < logits.shape[1]
    loss = cross_entropy(logits, labels.where(known, -100), "sum").item() / len(logits)
    return (hits - 1e-4 * loss / (1 + loss)) / len(logits)
