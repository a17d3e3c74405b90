"""DANN: domain-adversarial training (Ganin et al., 2016)."""

import math
from dataclasses import dataclass
from typing import ClassVar

from torch import Tensor, nn

from srnc_exp.models.classifier import Classifier
from srnc_exp.models.closed_set.adaptation import DomainAdapter
from srnc_exp.models.search_space import SearchSpace, Uniform
from srnc_exp.nn.adversary import DomainAdversary
from srnc_exp.settings import require_count, require_weight


@dataclass(eq=False, kw_only=True)
class DANN(DomainAdapter):
    domain_weight: float = 1.0
    adversary_hidden: int = 40

    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.domain_weight": Uniform(0.01, 1, log=True)
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_weight(domain_weight=self.domain_weight)
        require_count(adversary_hidden=self.adversary_hidden)

    def companions(self) -> list[nn.Module]:
        self._adversary = DomainAdversary(self.network_.embedding_size, self.adversary_hidden)
        return [self._adversary]

    def domain_loss(self, source: Tensor, target: Tensor, progress: float) -> Tensor:
        # λ starts at 0, because the gradient of an untrained adversary is noise.
        ramp = 2 / (1 + math.exp(-10 * progress)) - 1
        return self._adversary(source, target, self.domain_weight * ramp)
