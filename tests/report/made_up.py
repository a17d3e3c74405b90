"""Run folders and sweep manifests with made-up scores."""

import csv
import hashlib
import json
from pathlib import Path

from srnc_exp.report import build_report

OPEN_SET = {
    "title": "Open-set classification",
    "description": "Three classes are hidden.",
    "budget": "No search.",
    "published": {"paper": "srnc", "table": "2"},
    "metrics": ["micro_f1", "macro_f1"],
    "reference": "SRNC",
    "seeds": 3,
    "rows": [{"method": "GCN-IID"}, {"method": "GCN-THS", "oracle": "GCN-IID"}, {"method": "SRNC"}],
    "columns": [{"dataset": "cora"}, {"dataset": "citeseer"}],
}
SCORES = {"GCN-IID": [0.85, 0.84, 0.86], "GCN-THS": [0.70, 0.72, 0.74], "SRNC": [0.78, 0.79, 0.83]}


class Out:
    """An `out` folder. `tag` stands for any other setting: it changes a run's identity."""

    def __init__(self, path: Path):
        self.path = path
        self.sweeps = 0

    def cell(self, method, dataset="cora", seed=0, variant="", tag="", skipped=None):
        setting = hashlib.sha256(repr((method, dataset, variant, tag)).encode()).hexdigest()[:12]
        labels = {"method": method, "dataset": dataset, "variant": variant, "seed": seed}
        return labels | {"id": f"run-s{seed}-{setting}", "setting": setting, "skipped": skipped}

    def run(self, cell, score=0.5, steps=5, lr=0.01, details=(), **fields):
        scores = {"micro_f1": score, "macro_f1": score - 0.01}
        result = {
            "format": 1,
            "status": "failed" if "error" in fields else "finished",
            **{key: cell[key] for key in ("id", "seed", "setting")},
            "choices": {"dataset": cell["dataset"], "shift": "open_set", "model": cell["method"]},
            "overrides": [f"model={cell['method']}", f"model.lr={lr}", f"seed={cell['seed']}"],
            "data": cell["dataset"],
            "code": {"fingerprint": "abc"},
            "finished": "2025-01-01T10:00:00+00:00",
        }
        if "error" not in fields:
            result |= {
                "metrics": {"val": scores, "test": scores},
                "seconds": {"load": 9.0, "graph": 0.5, "fit": 2.0},
                "hardware": {"host": "my-laptop", "cpu": "Some CPU", "cores": 2, "memory_gb": 8},
                "details": {"class_names": ["a", "b"], "confusion": {"test": [[8, 2], [1, 9]]}}
                | dict(details),
            }
        folder = self.path / "runs" / cell["id"]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "result.json").write_text(json.dumps(result | fields))
        config = {"seed": cell["seed"], "out": "/home/me/out", "model": {"lr": lr, "epochs": steps}}
        (folder / "config.yaml").write_text(json.dumps(config))
        events = ({"stage": "classifier", "step": i, "loss": 1 / i} for i in range(1, steps + 1))
        (folder / "metrics.jsonl").write_text("".join(f"{json.dumps(e)}\n" for e in events))
        return folder

    def plan(self, cells, experiment=OPEN_SET, name="open_set", replaced=(), command=()):
        self.sweeps += 1
        manifest = {
            "format": 1,
            "name": name if experiment else "sweep",
            "created": f"2025-01-01T00:00:00.{self.sweeps:06}+00:00",
            "command": ["srnc-exp", "-m", f"experiment={name}", *replaced, *command],
            "experiment": experiment,
            "replaced": list(replaced),
            "cells": cells,
        }
        (self.path / "sweeps").mkdir(parents=True, exist_ok=True)
        (self.path / "sweeps" / f"{self.sweeps}.json").write_text(json.dumps(manifest))
        return manifest

    def sweep(self, scores=SCORES, datasets=("cora", "citeseer"), tag="", details=(), **options):
        """Plan and finish one run for each score, at seeds from 0."""
        cells = []
        for method, own in scores.items():
            for dataset in datasets:
                for seed, score in enumerate(own):
                    cells.append(self.cell(method, dataset, seed, tag=tag))
                    self.run(cells[-1], score, details=details)
        return self.plan(cells, **options)

    def text(self, name):
        return (self.path / "report" / name).read_text(encoding="utf-8")

    def table(self, name="open_set", metric="micro_f1"):
        """Build the report, and read a CSV file's rows by (method, dataset[, variant])."""
        build_report(self.path)
        with (self.path / "report" / f"{name}.csv").open(newline="", encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["metric"] == metric]
        return {tuple(filter(None, list(row.values())[:3])): row for row in rows}
