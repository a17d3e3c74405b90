import pytest
import torch

from srnc_exp.models.closed_set.cmd import central_moment_discrepancy


@pytest.mark.parametrize("scale", [1, 10])
def test_discrepancy_worked_out_on_paper(scale):
    # Against a constant 1/2: mean 1/4, and central moments 3/16 and 3/32, in each of 4 columns.
    source = torch.tensor([[0.0], [0], [0], [1]]).repeat(1, 4) * scale
    target = torch.full((2, 4), 0.5 * scale)
    found = central_moment_discrepancy(source, target, moments=3)
    assert found.item() == pytest.approx(2 * (1 / 4 + 3 / 16 + 3 / 32))


def test_equal_samples_have_no_discrepancy_and_a_finite_gradient():
    values = torch.rand(6, 3, requires_grad=True)
    found = central_moment_discrepancy(values, values, moments=5)
    found.backward()
    assert found.item() == 0
    assert values.grad.isfinite().all()
