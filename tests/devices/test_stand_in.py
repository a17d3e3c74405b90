import subprocess
import sys

import pytest

from tests.runs.bench import ROOT

pytestmark = pytest.mark.slow

REFUSALS = """
import pytest, torch
from tests.devices import stand_in

with stand_in.Constructors(), stand_in.Operations():
    there, here = torch.tensor([1.0, 0.0], device=stand_in.DEVICE), torch.ones(2)
    assert (there * here.sum())[here.long()].tolist() == [0, 0]
    for mistake in (
        "there + here",
        "torch.cat([there, here])",
        "here[there.long()]",
        "here.add_(there.sum())",
        "torch.nn.Linear(2, 2)(there)",
        "there.numpy()",
        "stand_in.np.asarray(there)",
    ):
        with pytest.raises((RuntimeError, TypeError), match="the device"):
            eval(mistake)
"""


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stand_in_refuses_what_cuda_does():
    python("-c", REFUSALS)


def test_every_model_and_backbone_keeps_its_tensors_on_one_device():
    python("-m", "tests.devices.trial")
