"""Measures docs/loop.md: python -m scripts.measure_loop DATASET SEED [PART...]

It prints one line of JSON for each part of the loop, for one dataset and seed.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import srnc_exp
from srnc_exp.api import Predictor
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.review.files import write_review_files

TRAINING_ROWS, BATCH_ROWS = 5000, 500
SETTINGS = ["model=recommended", "threads=1", "dataset.test_share=0"]


class Desk:
    """An eighth of the classes is absent from training, and a quarter is there without a label."""

    def __init__(self, name: str, seed: int) -> None:
        dataset = instantiate(compose([f"dataset={name}"]), "dataset").load()
        self.rng = np.random.default_rng(seed)
        self.texts, self.truth = dataset.text, np.array(dataset.class_names, object)[dataset.labels]
        classes = self.rng.permutation(dataset.class_names)
        ends = [len(classes) // 8, len(classes) * 3 // 8]
        self.absent, self.unnamed, _ = np.split(classes, ends)
        rows = self.rng.permutation(np.flatnonzero(~np.isin(self.truth, self.absent)))
        self.train, self.fresh = np.split(rows, [TRAINING_ROWS])
        named = ~np.isin(self.truth[self.train], self.unnamed)
        self.labelled = np.flatnonzero(named & (self.rng.random(TRAINING_ROWS) < 0.1))
        self.seed = seed

    def fit(self, labelled: np.ndarray) -> Predictor:
        labels = np.full(TRAINING_ROWS, None)
        labels[labelled] = self.truth[self.train[labelled]]
        overrides = [*SETTINGS, f"seed={self.seed}"]
        return srnc_exp.fit(self.texts[self.train], labels, overrides=overrides)

    def right(self, model: Predictor, truth: np.ndarray) -> np.ndarray:
        """Whether the model gives each of 3,000 fresh rows its class in `truth`."""
        rows = self.fresh[:3000]
        return model.predict(self.texts[rows]).labels == truth[rows]


def to_label(desk: Desk, model: Predictor, folder: Path) -> dict[str, Any]:
    assert model.result is not None
    write_review_files(folder, model.result, for_a_person=False)
    unlabelled = np.setdiff1d(np.arange(TRAINING_ROWS), desk.labelled)
    choices = {
        "to_label": pd.read_csv(folder / "to_label.csv")["node"].to_numpy(),
        "random": desk.rng.permutation(unlabelled)[:100],
    }
    before = desk.right(model, desk.truth).mean()
    figures = {"unnamed_classes": len(desk.unnamed), "accuracy_before": before}
    for name, rows in choices.items():
        found = set(desk.truth[desk.train[rows]]) & set(desk.unnamed)
        after = desk.right(desk.fit(np.r_[desk.labelled, rows]), desk.truth).mean()
        figures[name] = {"classes_found": len(found), "gain": after - before}
    return figures


def drift(desk: Desk, model: Predictor, folder: Path) -> dict[str, Any]:
    def alarm(classes: Any) -> bool:
        new = desk.rng.permutation(np.flatnonzero(np.isin(desk.truth, classes)))[: BATCH_ROWS // 10]
        rows = np.r_[new, desk.rng.permutation(desk.fresh)[: BATCH_ROWS - len(new)]]
        verdict = model.predict(desk.texts[rows]).drift
        return verdict is not None and verdict["drifted"]

    return {
        "calm_of_20": sum(alarm([]) for _ in range(20)),
        "one_new_class_of_10": sum(alarm(desk.rng.choice(desk.absent)) for _ in range(10)),
        "many_new_classes_of_10": sum(alarm(desk.absent) for _ in range(10)),
    }


def export(desk: Desk, model: Predictor, folder: Path) -> dict[str, Any]:
    small = model.export(folder / "small")
    model.save(folder / "full")
    rows = desk.train[desk.labelled]
    plain = make_pipeline(TfidfVectorizer(), LogisticRegression())
    plain.fit(desk.texts[rows], desk.truth[rows])
    truth = np.where(np.isin(desk.truth, desk.unnamed), "unknown", desk.truth)
    known = truth[desk.fresh[:3000]] != "unknown"
    absent = desk.texts[np.isin(desk.truth, desk.absent)]
    figures: dict[str, Any] = {}
    for name, own in (("full", model), ("small", small)):
        right, (file,) = desk.right(own, truth), (folder / name).iterdir()
        megabytes = file.stat().st_size / 1e6
        figures[name] = {"all": right.mean(), "known": right[known].mean(), "megabytes": megabytes}
        figures[name]["absent_flagged"] = (own.predict(absent).labels == "unknown").mean()
    texts = desk.texts[desk.fresh[:1000]].tolist()
    for size in (1, 1000):
        for name, own in (("small", small), ("scikit_learn", plain)):
            batches = [texts[i : i + size] for i in range(0, 1000, size)]
            start = time.process_time()
            for batch in batches:
                own.predict(batch)
            figures[f"{name}_ms_for_{size}"] = 1000 * (time.process_time() - start) / len(batches)
    return figures


if __name__ == "__main__":
    name, seed, *wanted = sys.argv[1:]
    desk = Desk(name, int(seed))
    model = desk.fit(desk.labelled)
    for part in (export, to_label, drift):
        if part.__name__ in wanted or not wanted:
            with tempfile.TemporaryDirectory() as folder:
                figures = part(desk, model, Path(folder))
            print(json.dumps({"dataset": name, "seed": seed, part.__name__: figures}), flush=True)
