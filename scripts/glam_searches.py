"""The searches behind GLAM's Table 1: in each column the kNN-GCN, then GLAM from its winner.

    python -m scripts.glam_searches OUT [--columns cora-raw,acm-boosted] [--trials N] [KEY=VALUE]

Each model's first trial is its shipped preset, so no search ends below that on validation.
Run it again to go on after a break, or with more trials to extend it. Presets land in OUT/preset.
"""

import argparse
import sys
from pathlib import Path

import yaml

from srnc_exp.commands.main import main as command

TRIALS = {"cora": 500, "citeseer": 500, "acm": 500, "dblp": 500, "pubmed": 200}
COLUMNS = [f"{dataset}-{features}" for dataset in TRIALS for features in ("raw", "boosted")]
AS_GCN = [
    "model.affinity_weight=0",
    "model.crop=none",
    "model.average_knn=false",
    "model.degrees=received",
    "model.patience=50",
]


def as_glam(gcn_overrides: list[str]) -> list[str]:
    """The settings under which GLAM is that kNN-GCN."""
    return [override.replace("backbone.", "model.") for override in gcn_overrides] + AS_GCN


def search(out: Path, column: str, trials: int | None, overrides: list[str]) -> int:
    dataset, features = column.split("-")
    tune = ["tune", "seeds=3", "race=true", f"out={out}", f"dataset={dataset}"]
    tune += [f"features={features}", "shift=none", "graph=knn", *overrides]
    budget = f"trials={trials or TRIALS[dataset]}"
    if failed := command([*tune, "model=gcn", budget]):
        return failed
    winner = yaml.safe_load((out / f"preset/gcn-{dataset}-none-knn-{features}.yaml").read_text())
    start = out / f"preset/as_gcn-{column}.yaml"
    start.write_text(yaml.safe_dump({"overrides": as_glam(winner["overrides"])}))
    # Both commands add to one search, which so starts from two settings.
    glam = [*tune, "model=glam_paper"]
    return command([*glam, "trials=1"]) or command([*glam, budget, f"preset={start.stem}"])


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("overrides", nargs="*", help="for every search")
    parser.add_argument("--columns", type=lambda text: text.split(","), default=COLUMNS)
    parser.add_argument("--trials", type=int, help="a column and model; 500, and 200 on PubMed")
    args = parser.parse_intermixed_args(words)
    for column in args.columns:
        if failed := search(args.out, column, args.trials, args.overrides):
            return failed
    return 0


if __name__ == "__main__":
    sys.exit(main())
