"""The searches behind GLAM's Table 1: in each column the kNN-GCN, then GLAM from its winner.

    python -m scripts.glam_searches OUT [--columns cora-raw,acm-boosted] [--trials N] [KEY=VALUE]

With --keep-gcn, the kNN-GCN's shipped settings stay, and only what GLAM adds is searched.
Run it again to go on after a break, or with more trials to extend it. Presets land in OUT/preset.
"""

import argparse
import sys
from pathlib import Path

import yaml

from srnc_exp.commands.main import main as command

SHIPPED = Path(__file__).parents[1] / "conf/preset"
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


def search(out: Path, column: str, trials: int | None, keep_gcn: bool, overrides: list[str]) -> int:
    dataset, features = column.split("-")
    tune = ["tune", f"trials={trials or TRIALS[dataset]}", "seeds=3", "race=true", f"out={out}"]
    tune += [f"dataset={dataset}", f"features={features}", "shift=none", "graph=knn", *overrides]
    if not keep_gcn and (failed := command([*tune, "model=gcn"])):
        return failed
    presets = SHIPPED if keep_gcn else out / "preset"
    winner = yaml.safe_load((presets / f"gcn-{dataset}-none-knn-{features}.yaml").read_text())
    start = out / f"preset/as_gcn-{column}.yaml"
    start.parent.mkdir(parents=True, exist_ok=True)
    settings = as_glam(winner["overrides"])
    start.write_text(yaml.safe_dump({"overrides": settings}))
    held = [setting for setting in settings if setting not in AS_GCN] if keep_gcn else []
    return command([*tune, "model=glam_paper", f"preset={start.stem}", *held])


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("overrides", nargs="*", help="for every search")
    parser.add_argument("--columns", type=lambda text: text.split(","), default=COLUMNS)
    parser.add_argument("--trials", type=int, help="a column and model; 500, and 200 on PubMed")
    parser.add_argument("--keep-gcn", action="store_true", help="hold its shipped settings")
    args = parser.parse_intermixed_args(words)
    for column in args.columns:
        if failed := search(args.out, column, args.trials, args.keep_gcn, args.overrides):
            return failed
    return 0


if __name__ == "__main__":
    sys.exit(main())
