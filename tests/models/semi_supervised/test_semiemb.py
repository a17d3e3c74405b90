import pytest
import torch

from srnc_exp.models.semi_supervised.semiemb import SemiEmb, embedding_loss
from tests.planted import planted_case


def test_loss_worked_out_on_paper():
    points = torch.tensor([[0.0], [2.0], [0.25]])
    near, far = torch.tensor([[0], [1]]), torch.tensor([[0, 0], [1, 2]])
    assert embedding_loss(points, near, far, margin=1) == pytest.approx(2**2 + 0.75**2 / 2)


def test_the_loss_draws_neighbours_together():
    task = planted_case().task
    first, second = task.source.edges.nonzero()

    def gap(weight):
        model = SemiEmb(epochs=30, embedding_weight=weight)
        model.fit(task)
        outputs = model.network_(model.network_.prepare(task.source))
        return (outputs[first] - outputs[second]).square().mean() / outputs.var(dim=0).mean()

    assert gap(3.0) < 0.8 * gap(0.0)
