"""Every model on a real GPU, beside the CPU."""

import time

import numpy as np
import pytest
import torch

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.store.storage import read_tree, write_tree
from tests.devices.cases import COMMON, cases, shifts_of
from tests.devices.products import check_sparse_products
from tests.planted import planted_dataset

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch sees no GPU."),
]
SEEDS = 3
TOLERANCE = 0.1  # of micro-F1, on a test set of some dozens of nodes


def config_of(case, device, seed=0):
    return compose(f"{shifts_of(case)[0]} {COMMON} {case} device={device} seed={seed}".split())


def measure(case, device):
    """The mean test micro-F1, the seconds of the fastest run, and the last run's result."""
    scores, seconds = [], []
    for seed in range(SEEDS):
        config, start = config_of(case, device, seed), time.perf_counter()
        result = pipeline.run(config, dataset=planted_dataset())
        seconds.append(time.perf_counter() - start)
        scores.append(list(result.metrics.values())[-1]["micro_f1"])
    return np.mean(scores), min(seconds), result


def restored_prediction(case, device, trained, path):
    write_tree(path, trained.model.state())
    config = config_of(case, device)
    with pipeline.surroundings(config):
        model = instantiate(config, "model")
        model.restore(read_tree(path))
        return model.predict(trained.target)


@pytest.mark.parametrize("case", cases())
def test_a_model_scores_alike_on_the_gpu_and_the_cpu(case, capsys, tmp_path):
    on_cpu, cpu_seconds, _ = measure(case, "cpu")
    on_gpu, gpu_seconds, result = measure(case, "cuda")
    with capsys.disabled():
        print(
            f"\n{case}: CPU {on_cpu:.1%} in {cpu_seconds:.2f} s, "
            f"GPU {on_gpu:.1%} in {gpu_seconds:.2f} s"
        )
    # The two devices draw other numbers, so training can only agree on average.
    assert on_gpu == pytest.approx(on_cpu, abs=TOLERANCE)

    there, here = (
        restored_prediction(case, device, result.trained, tmp_path / "model")
        for device in ("cuda", "cpu")
    )
    np.testing.assert_allclose(here.probabilities, there.probabilities, atol=1e-3)


@pytest.mark.parametrize("width", [5, 3000])
def test_a_sparse_product_and_its_transpose_are_exact_on_the_gpu(width):
    check_sparse_products("cuda", width)
