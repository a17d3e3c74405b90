# ruff: noqa: NPY002
import random

import numpy as np
import torch

from srnc_exp import runtime
from srnc_exp.nn.ops.random import seeded


def draws(seed):
    with runtime.using(runtime.Runtime(seed=seed)), seeded("model"):
        return np.array([random.random(), np.random.random(), torch.rand(1).item()])


def test_the_seed_decides_every_global_generator_and_leaves_the_callers_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    assert (draws(0) == draws(0)).all() and (draws(0) != draws(1)).all()
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
