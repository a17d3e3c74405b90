"""Shows that a change moves no prediction: python -m scripts.compare_predictions FILE [WORD]

The first call does a fixed set of runs, and keeps a hash of each one's predictions in FILE. A later
call does them again, and lists those that differ. WORD selects the runs whose overrides have it.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import srnc_exp
from srnc_exp.store.storage import digest

ROOT = Path(__file__).parents[1]
TICKETS = "dataset=csv dataset.label=team dataset.text=subject dataset.nodes=examples/tickets.csv"
SHORT = "model.epochs=30 model.episodes=2 model.episode_epochs=12 model.clusterer.epochs=30"
RUNS = [
    "dataset=cora model=srnc",
    "dataset=citeseer model=srnc shift.val_unknown=false seed=3",
    f"dataset=cora model=srnc shift=none {SHORT}",
    f"dataset=cora model=srnc model.mini_batches=true model.mini_batch_size=256 {SHORT}",
    f"dataset=cora model=srnc model/clusterer=dec model.clusterer.encoder_epochs=20 {SHORT}",
    f"dataset=pubmed model=srnc shift=temporal {SHORT}",
    f"dataset=dblpv7 model=srnc shift=cross_graph shift.target=citationv1 {SHORT}",
    f"dataset=digits model=srnc backbone=sage {SHORT}",
    "dataset=cora model=srnc_no_cluster",
    "dataset=pubmed model=gcn shift=temporal",
    "dataset=cora model=gcn shift=none graph=knn features.scaling=tfidf graph.exact_up_to=100",
    "dataset=cora model=glam shift=none features=boosted model.epochs=30",
    "dataset=cora model=recommended",
    "dataset=digits model=recommended shift.val_unknown=false",
    "dataset=pubmed model=recommended shift=temporal",
    "dataset=dblpv7 model=recommended shift=cross_graph shift.target=citationv1",
]
SERVED = [f"{TICKETS} model={model}" for model in ("recommended", "srnc", "ths graph=knn")]


def every_model() -> list[str]:
    """Each on Wisconsin, with the short schedule that its tests use."""
    runs = []
    for option in sorted((ROOT / "conf/model").glob("*.yaml")):
        quick = ROOT / "tests/models/quick" / f"{option.stem}.txt"
        words = " ".join(quick.read_text().split()) if quick.exists() else ""
        for shift in ("none", "open_set shift.num_hidden=1"):
            runs.append(f"dataset=wisconsin model={option.stem} shift={shift} {words}")
    return runs


def outcome(overrides: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        words = [*overrides.split(), "threads=1", f"cache_dir={folder}"]
        try:
            if overrides in SERVED:
                return digest(served(words, Path(folder)))
            result = srnc_exp.run(words)
        except srnc_exp.UsageError:
            return "refused"
    return digest([vars(result.nodes), result.metrics, result.details])


def served(words: list[str], folder: Path) -> list[Any]:
    """The run's files, and what its full and exported models say of more rows."""
    from srnc_exp.commands.main import main

    main([*words, f"out={folder}", "logger=none"])
    (run,) = folder.glob("runs/*")
    full = srnc_exp.load(run, overrides=["threads=1"])
    found = [model.predict("examples/more_tickets.csv") for model in (full, full.export())]
    tables = [path.read_text() for path in sorted(run.glob("*.csv"))]
    return [tables, [(vars(own.nodes), own.groups, own.drift) for own in found]]


if __name__ == "__main__":
    path, word = Path(sys.argv[1]), "".join(sys.argv[2:])
    now = {run: outcome(run) for run in [*SERVED, *RUNS, *every_model()] if word in run}
    if not path.exists():
        path.write_text(json.dumps(now, indent=1))
    before = json.loads(path.read_text())
    moved = [run for run in now if now[run] != before[run]]
    done = sum(own != "refused" for own in now.values())
    print(*moved, f"{len(moved)} of {done} runs differ.", sep="\n")
    sys.exit(bool(moved))
