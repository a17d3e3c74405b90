import torch

from srnc_exp.models.semi_supervised.ict import ICT, mixup, ramp
from srnc_exp.nn.backbones.mlp import MLP
from srnc_exp.nn.ops.descriptors import Descriptors
from tests.planted import planted_case


def test_mixing_projections_is_mixing_inputs():
    network, inputs = MLP(5, 3).eval(), torch.randn(6, 5)
    # With the inputs as targets, the mixed targets are the mixed inputs.
    logits, mixed = mixup(network, network.project(Descriptors(inputs)), inputs, 0.3)
    torch.testing.assert_close(logits, network(Descriptors(mixed)))
    assert not torch.allclose(mixed, inputs)


def test_the_teacher_is_a_moving_average_and_gets_no_gradient():
    task, model = planted_case().task, ICT(teacher_decay=0.25)
    model.start(task)
    loss = model.loss(task)
    loss().backward()
    model.network_.head.bias.data += 1
    loss()
    torch.testing.assert_close(model.teacher.head.bias, torch.full((4,), 0.75))
    assert all(weight.grad is None for weight in model.teacher.parameters())


def test_consistency_ramps_up_over_the_first_quarter():
    assert ramp(0) < 0.01 < ramp(0.1) < ramp(0.25) == ramp(1) == 1
