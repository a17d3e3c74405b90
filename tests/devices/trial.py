"""Trains, saves and restores models on the stand-in device: python -m tests.devices.trial [CASE]

A case is a run's overrides, such as "model=gcn backbone=gat". Each failure is printed.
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
from tests.planted import planted_dataset

CONF = Path(__file__).parents[2] / "conf"
COMMON = "dataset=cora graph=given preset=none threads=1"
SHIFTS = {
    "open_set": "shift=open_set shift.num_hidden=1",
    "none": "shift=none",
    "temporal": "shift=temporal shift.train_end=2000 shift.val_end=2001 shift.test_ends=[2003]",
}
LAYERS = "+backbone.network.hidden_channels=8 +backbone.network.num_layers=2"
REPEATED = ("model=srnc", "model=dgi")  # the second time, from checkpoints and the cache
LOOPS = ("epochs", "steps", "episodes", "rounds", "iterations", "samples")


def cases():
    def options(group):
        return [f"{group}={path.stem}" for path in sorted((CONF / group).glob("*.yaml"))]

    return [
        *options("model"),
        *(f"model=srnc {backbone}" for backbone in options("backbone") if "pyg" not in backbone),
        f"model=srnc backbone=pyg backbone.network._target_=torch_geometric.nn.models.GCN {LAYERS}",
        "model=srnc model/clusterer=dec",
        "model=srnc model.mini_batches=true model.mini_batch_size=24",
        "model=gcn graph=glam",
        "model=gcn graph=knn features=boosted",
        "model=glam graph=knn model.temperature=0.5",
    ]


def shorten(node):
    """Two turns of a loop reach the code that two hundred do."""
    for key, value in node.items_ex(resolve=False):
        if OmegaConf.is_dict(value):
            shorten(value)
        elif key.endswith(LOOPS) and isinstance(value, int):
            node[key] = min(value, 2)


def attempt(case, folder):
    words = f"{COMMON} cache_dir={folder} {case}".split()
    handled = instantiate(compose(words), "model").shifts
    shifts = [shift for name, shift in SHIFTS.items() if name in handled]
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
