"""The runs that a device is tried with. A case is a run's overrides, such as "model=gcn"."""

from pathlib import Path

from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate

CONF = Path(__file__).parents[2] / "conf"
COMMON = "dataset=cora graph=given preset=none threads=1"
SHIFTS = {
    "open_set": "shift=open_set shift.num_hidden=1",
    "none": "shift=none",
    "temporal": "shift=temporal shift.train_end=2000 shift.val_end=2001 shift.test_ends=[2003]",
}
LAYERS = "+backbone.network.hidden_channels=8 +backbone.network.num_layers=2"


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


def shifts_of(case):
    """The overrides of each shift that the case's model handles."""
    handled = instantiate(compose(f"{COMMON} {case}".split()), "model").shifts
    return [shift for name, shift in SHIFTS.items() if name in handled]
