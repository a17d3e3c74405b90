"""Every model on a real GPU, beside the CPU. The two draw other numbers, so means are compared."""

import time

import numpy as np
import pytest
import torch

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from tests.devices.trial import COMMON, SHIFTS, cases
from tests.planted import planted_dataset

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch sees no GPU."),
]
SEEDS = 3
TOLERANCE = 0.1  # of micro-F1, on a test set of some dozens of nodes


def measure(case, device):
    """The mean test micro-F1, and the seconds of the fastest run."""
    words = f"{COMMON} {case} device={device}".split()
    handled = instantiate(compose(words), "model").shifts
    shift = next(shift for name, shift in SHIFTS.items() if name in handled)
    scores, seconds = [], []
    for seed in range(SEEDS):
        config, start = compose([*shift.split(), *words, f"seed={seed}"]), time.perf_counter()
        result = pipeline.run(config, dataset=planted_dataset())
        seconds.append(time.perf_counter() - start)
        scores.append(list(result.metrics.values())[-1]["micro_f1"])
    return np.mean(scores), min(seconds)


@pytest.mark.parametrize("case", cases())
def test_a_model_scores_alike_on_the_gpu_and_the_cpu(case, capsys):
    (on_cpu, cpu_seconds), (on_gpu, gpu_seconds) = measure(case, "cpu"), measure(case, "cuda")
    with capsys.disabled():
        print(
            f"\n{case}: CPU {on_cpu:.1%} in {cpu_seconds:.2f} s, "
            f"GPU {on_gpu:.1%} in {gpu_seconds:.2f} s"
        )
    assert on_gpu == pytest.approx(on_cpu, abs=TOLERANCE)
