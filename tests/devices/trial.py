"""Trains, saves and restores models on the stand-in device: python -m tests.devices.trial [CASE]

Each failure is printed. Never import this beside a real GPU: PyTorch takes one kind of accelerator,
and with the stand-in registered, every backward pass on CUDA fails.
"""

import sys
import tempfile
import traceback
from pathlib import Path

from omegaconf import OmegaConf

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.store.storage import read_tree, write_tree
from tests.devices import stand_in
from tests.devices.cases import COMMON, cases, shifts_of
from tests.devices.products import check_sparse_products
from tests.planted import planted_dataset

REPEATED = ("model=srnc", "model=dgi")  # the second time, from checkpoints and the cache
LOOPS = ("epochs", "steps", "episodes", "rounds", "iterations", "samples")


def shorten(node):
    """Two turns of a loop reach the code that two hundred do."""
    for key, value in node.items_ex(resolve=False):
        if OmegaConf.is_dict(value):
            shorten(value)
        elif key.endswith(LOOPS) and isinstance(value, int):
            node[key] = min(value, 2)


def attempt(case, folder):
    words = f"{COMMON} cache_dir={folder} {case}".split()
    shifts = shifts_of(case)
    for shift, sparse in [(shifts[0], True), (shifts[:2][-1], False)]:
        config = compose([*shift.split(), *words])
        shorten(config)
        with stand_in.Constructors(), stand_in.Operations():
            dataset, checkpoints = planted_dataset(sparse=sparse), folder / f"sparse-{sparse}"
            for _ in range(1 + (case in REPEATED)):
                trained = pipeline.run(config, checkpoint_dir=checkpoints, dataset=dataset).trained
            write_tree(folder / "model", trained.model.state())
            with pipeline.surroundings(config):
                loaded = instantiate(config, "model")
                loaded.restore(read_tree(folder / "model"))
                loaded.predict(trained.target)


def main(wanted):
    pipeline.pick_device = lambda _: str(stand_in.DEVICE)
    with stand_in.Constructors(), stand_in.Operations():
        for width in (5, 3000):
            check_sparse_products(stand_in.DEVICE, width)
    failed = []
    for case in wanted or cases():
        with tempfile.TemporaryDirectory() as folder:
            try:
                attempt(case, Path(folder))
            except Exception:
                failed.append(case)
                print(f"FAILED {case}\n{traceback.format_exc()}", flush=True)
            else:
                print(f"passed {case}", flush=True)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
