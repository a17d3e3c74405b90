"""Writes `stored/`. Run it with the released commit, ec35f71, first on PYTHONPATH."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

STORED = Path(__file__).parent / "stored"
TABLE = ["dataset=csv", "dataset.nodes=rows.csv", "dataset.text=subject"]
SMALL = ["backbone.hidden=8", "model.epochs=20"]
RUNS = {
    "recommended": [*TABLE, "model=recommended", "model.width=16"],
    "srnc": [*TABLE, "model=srnc", "graph=knn", *SMALL, "model.clusterer.hidden=8"],
    "glam": [*TABLE, "model=glam", "shift=none", "model.hidden=8", "model.epochs=20"],
    "own": ["--config-dir=my_conf", *TABLE, "model=nearest_mean", "shift=none", "graph=knn"],
}
GCN = [*TABLE, "model=gcn", "shift=none", "graph=knn", "model.epochs=20"]
SWEEP = ["-m", *GCN, "backbone.hidden=4,8", "seed=0,1"]
SEARCH = ["tune", *GCN, "name=tuned"]
QUIET = ["out=out", "logger=none", "threads=1"]


def command(*words):
    subprocess.run([sys.executable, "-m", "srnc_exp", *words], check=True)


def main():
    from srnc_exp.config.composer import Composer, resolve
    from srnc_exp.runs.identity import settings_of, short_hash

    os.chdir(STORED)
    for words in [*RUNS.values(), SWEEP, [*SEARCH, "trials=3"]]:
        command(*words, *QUIET)
    for model in Path("out/runs").glob("*/model.safetensors"):
        predicted = f"out=predicted/{model.parent.name.partition('-')[0]}"
        command("predict", str(model.parent), "dataset.nodes=new_rows.csv", predicted)
    for folder in ("report", "locks", "work"):
        shutil.rmtree(Path("out", folder))
    for path in [*Path("out").rglob("*.json"), *Path("out").rglob("*.yaml")]:
        path.write_text(path.read_text().replace(f"{Path.cwd()}/", ""))

    composer, hashes = Composer(), {}
    for group in ("dataset", "shift", "features", "graph", "backbone", "model"):
        for option in composer.options(group):
            config = composer.compose(["graph=knn", "preset=none", f"{group}={option}"]).config
            step = "model" if group == "backbone" else group
            config.shift = config.shift if group == "shift" else {}
            try:
                hashes[f"{group}={option}"] = short_hash(settings_of(resolve(config))[step])
            except Exception as error:  # an option with a mandatory key
                print(option, error)
    Path("settings.json").write_text(json.dumps(hashes, indent=1))


if __name__ == "__main__":
    main()
