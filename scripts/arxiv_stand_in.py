"""Write a stand-in for ogbn-arxiv, for timing where OGB's archive cannot be had.

    python -m scripts.arxiv_stand_in DIR        writes DIR/ogbn_arxiv/

Edges, labels and years are the real ones. The 128 features are made up (a class centre that
drifts with the year, plus noise), so accuracy on it means nothing, and reports say so.
"""

import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.config import compose
from srnc_exp.config.instantiate import locations
from srnc_exp.datasets.files import locate, pinned
from srnc_exp.datasets.ogb_folder import STAND_IN_MARK

CLASS_NAMES = "labelidx2arxivcategeory.csv.gz"


def part(name: str) -> Path:
    with runtime.using(locations(compose([]))):
        return locate(pinned(f"ogbn_arxiv_parts/{name}"))


def write_stand_in(root: Path) -> None:
    labels = np.loadtxt(part("node-label.csv.gz"), dtype=int)
    years = np.loadtxt(part("node_year.csv.gz"), dtype=int)
    edges = sp.load_npz(part("adj_full.npz")).tocoo()

    rng = np.random.default_rng(0)
    centre, drift = rng.normal(scale=0.02, size=(2, labels.max() + 1, 128))
    age = np.clip(years - 2010, 0, None)[:, None] / 10
    features = centre[labels] + age * drift[labels] + rng.normal(scale=0.1, size=(len(labels), 128))

    (root / "mapping").mkdir(parents=True)  # fails rather than overwrite a real copy
    (root / STAND_IN_MARK).write_text("The node features here are made up.\n")
    shutil.copyfile(part(CLASS_NAMES), root / "mapping" / CLASS_NAMES)
    tables = {
        "raw/edge": np.column_stack([edges.row, edges.col]),
        "raw/node-feat": features.round(4),
        "raw/node-label": labels,
        "raw/node_year": years,
        "split/time/train": np.flatnonzero(years <= 2017),
        "split/time/valid": np.flatnonzero(years == 2018),
        "split/time/test": np.flatnonzero(years >= 2019),
    }
    gzip = {"method": "gzip", "compresslevel": 1, "mtime": 0}
    for name, values in tables.items():
        path = root / f"{name}.csv.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(values).to_csv(path, header=False, index=False, compression=gzip)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write_stand_in(Path(sys.argv[1]) / "ogbn_arxiv")
