"""CMD: matching the central moments of two domains' embeddings (Zellinger et al., 2017)."""

from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor

from srnc_exp.models.classifier import Classifier
from srnc_exp.models.closed_set.adaptation import DomainAdapter
from srnc_exp.models.search_space import SearchSpace, Uniform
from srnc_exp.settings import require_count, require_weight


def central_moment_discrepancy(source: Tensor, target: Tensor, moments: int) -> Tensor:
    """Σₖ ‖cₖ(source) − cₖ(target)‖ / |b − a|ᵏ, where c₁ is the mean of each column.

    The definition needs values in some [a, b], and ReLU has no bound. So the interval is the
    samples' own range, or of length 1 if that is more.
    """
    least, most = torch.cat([source, target]).detach().aminmax()
    width = (most - least).clamp(min=1)
    gaps = _central_moments(source / width, moments) - _central_moments(target / width, moments)
    return gaps.norm(dim=1).sum()


def _central_moments(values: Tensor, count: int) -> Tensor:
    moments = [values.mean(dim=0)]
    power = centred = values - moments[0]
    for _ in range(count - 1):
        power = power * centred
        moments.append(power.mean(dim=0))
    return torch.stack(moments)


@dataclass(eq=False, kw_only=True)
class CMD(DomainAdapter):
    domain_weight: float = 1.0
    moments: int = 5

    search_space: ClassVar[SearchSpace] = Classifier.search_space | {
        "model.domain_weight": Uniform(0.01, 3, log=True)
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        require_weight(domain_weight=self.domain_weight)
        require_count(moments=self.moments)

    def domain_loss(self, source: Tensor, target: Tensor, progress: float) -> Tensor:
        return self.domain_weight * central_moment_discrepancy(source, target, self.moments)
