import math

import pytest
import torch

from srnc_exp.nn.adversary import DomainAdversary, reverse_gradient


def test_reversal_keeps_the_values_and_turns_the_gradient():
    values = torch.tensor([1.0, -2.0], requires_grad=True)
    passed = reverse_gradient(values, 0.5)
    passed.square().sum().backward()
    assert passed.tolist() == [1, -2]
    assert values.grad.tolist() == [-1, 2]


def test_an_adversary_that_cannot_tell_is_at_chance():
    blank = torch.zeros(3, 4)
    assert DomainAdversary(4)(blank, blank, 1).item() == pytest.approx(2 * math.log(2))
