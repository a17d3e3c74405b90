"""A perceptron with one hidden layer, and the base of the methods that train one."""

from dataclasses import dataclass
from typing import ClassVar

from srnc_exp import runtime
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform
from srnc_exp.nn.backbones.mlp import MLP


@dataclass(eq=False, kw_only=True)
class Perceptron(Classifier):
    hidden: int = 64
    dropout: float = 0.5
    input_dropout: float = 0.0

    search_space: ClassVar[SearchSpace] = {
        "model.hidden": Choice((32, 64, 128)),
        "model.learning_rate": Choice((1e-3, 1e-2, 1e-1)),
        "model.weight_decay": Uniform(1e-7, 1e-1, log=True),
        "model.dropout": Uniform(0, 0.9),
    }

    def build(self) -> None:
        network = MLP(*self.shape_, self.hidden, self.dropout, self.input_dropout)
        self.network_: MLP = network.to(runtime.current().device)
