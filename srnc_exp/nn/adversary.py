"""A domain classifier behind gradient reversal (Ganin et al., 2016)."""

from torch import Tensor, nn
from torch.nn.functional import softplus

from srnc_exp.nn.backbone import Linear


def reverse_gradient(values: Tensor, strength: float) -> Tensor:
    """The same values, whose gradient is multiplied by −strength on its way back."""
    constant = values.detach()
    return constant - strength * (values - constant)


class DomainAdversary(nn.Module):
    """Learns to tell source from target, while the network under it learns to blur them."""

    def __init__(self, embedding_size: int, hidden: int = 40) -> None:
        super().__init__()
        self.layers = nn.Sequential(Linear(embedding_size, hidden), nn.ReLU(), Linear(hidden, 1))

    def forward(self, source: Tensor, target: Tensor, strength: float) -> Tensor:
        """The mean cross-entropy on the source plus that on the target: 2 ln 2 at chance."""
        odds = [self.layers(reverse_gradient(side, strength)) for side in (source, target)]
        return softplus(odds[0]).mean() + softplus(-odds[1]).mean()
