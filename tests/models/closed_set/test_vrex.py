from dataclasses import replace

import numpy as np
import pytest
from torch.nn.functional import cross_entropy

from srnc_exp.models.closed_set.vrex import VREx
from srnc_exp.nn.ops.sparse import tensor
from tests.planted import planted_case


def test_the_loss_is_the_mean_of_the_environments_risks_plus_their_variance():
    task, model = planted_case().task, VREx(variance_weight=1000, warm_up=1)
    environments = (np.arange(len(task.train)) < 5).astype(int)
    model.start(task)
    logits = model.network_.eval()(model.network_.prepare(task.source, task.train.nodes))
    losses = cross_entropy(logits, tensor(task.train.labels), reduction="none").detach().numpy()
    risks = np.array([losses[:5].mean(), losses[5:].mean()])
    loss = model.loss(replace(task, environments=environments))
    assert loss().item() == pytest.approx(risks.mean())
    assert loss().item() == pytest.approx(risks.mean() + 1000 * risks.var(), rel=1e-4)
