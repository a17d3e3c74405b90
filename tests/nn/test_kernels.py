import pytest
import torch

from srnc_exp.nn.ops import kernels


def gone(*_):
    raise AttributeError("no such operation")


@pytest.mark.parametrize("private", [gone, torch.sub])
def test_a_private_operation_that_is_gone_or_wrong_gives_way_to_the_public_one(private):
    add = kernels._checked(private, torch.add, 2)
    assert add(torch.tensor(2.0), torch.tensor(3.0)) == 5


@pytest.mark.parametrize(
    ("activation", "kernel"),
    [
        (torch.relu, kernels.relu_slope),
        (torch.relu, kernels._relu_slope),
        (lambda x: torch.nn.functional.elu(x, kernels.ELU_ALPHA), kernels.elu_slope),
        (lambda x: torch.nn.functional.elu(x, kernels.ELU_ALPHA), kernels._elu_slope),
    ],
)
def test_slopes_equal_those_of_autograd(activation, kernel):
    inputs, slope = torch.tensor([-2.0, -0.5, 0.5, 3.0], requires_grad=True), torch.arange(1.0, 5)
    output = activation(inputs)
    output.backward(slope)
    torch.testing.assert_close(kernel(slope, output.detach(), torch.empty(4)), inputs.grad)
