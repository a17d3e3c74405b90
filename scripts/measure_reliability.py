"""How often `labels_not_random` is raised, and how good `details.expected_accuracy` is.

    python -m scripts.measure_reliability OUT [OUT ...]

It reads the finished runs below each OUT, and prints the tables of docs/reliability.md.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from srnc_exp.store.records import Record, read_config, read_runs, run_folder

_BINS = 10


@dataclass
class Run:
    record: Record
    shift: str
    task: str  # the same for all models on one dataset, shift and seed
    predicted: np.ndarray
    confidence: np.ndarray
    is_right: np.ndarray
    val: np.ndarray
    rest: np.ndarray

    @property
    def truth(self) -> float:
        return self.is_right[self.rest].mean()


def read(out: Path, record: Record) -> Run:
    folder = run_folder(out, record["id"])
    config = read_config(folder)
    with (folder / "predictions.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["label"] and row["prediction"]]
    split, label, predicted, confidence = (
        np.array([row[key] for row in rows])
        for key in ("split", "label", "prediction", "confidence")
    )
    shift = record["choices"]["shift"]
    if config["shift"].get("label_noise"):
        shift += ", noisy labels"
    if config["shift"].get("val_unknown") is False:
        shift += ", no new class validates"
    task = str([config["dataset"], config["shift"], record["seed"]])
    sets = split == "val", ~np.isin(split, ["train", "val"])
    return Run(record, shift, task, predicted, confidence.astype(float), predicted == label, *sets)


def validation(run: Run, other: Run) -> float:
    return run.is_right[run.val].mean()


def lost_confidence(run: Run, other: Run) -> float:
    return validation(run, other) + run.confidence[run.rest].mean() - run.confidence[run.val].mean()


def thresholded_confidence(run: Run, other: Run) -> float:
    cut = np.quantile(run.confidence[run.val], 1 - validation(run, other))
    return (run.confidence[run.rest] >= cut).mean()


def weighted_validation(run: Run, other: Run) -> float:
    """Validation nodes weigh as much as the other nodes of like confidence."""
    cuts = np.quantile(run.confidence[run.val], np.arange(1, _BINS) / _BINS)
    bins = cuts.searchsorted(run.confidence)
    ours, theirs = (np.bincount(bins[nodes], minlength=_BINS) for nodes in (run.val, run.rest))
    weights = (theirs / np.maximum(ours, 1))[bins[run.val]]
    return float(np.average(run.is_right[run.val], weights=weights))


def lost_agreement(run: Run, other: Run) -> float:
    agrees = run.predicted == other.predicted
    return validation(run, other) + agrees[run.rest].mean() - agrees[run.val].mean()


ESTIMATORS: list[Callable[[Run, Run], float]] = [
    validation,
    lost_confidence,
    thresholded_confidence,
    weighted_validation,
    lost_agreement,
]


def print_intervals(runs: list[Run]) -> None:
    rows = defaultdict(list)
    for run in runs:
        mean, low, high = map(
            run.record["details"]["expected_accuracy"].get, ("mean", "low", "high")
        )
        warned = any(each["kind"] == "labels_not_random" for each in run.record["warnings"])
        for shift in (run.shift, "~ all"):
            rows[shift].append(
                [warned, low <= run.truth <= high, high - low, abs(mean - run.truth)]
            )
    print("| Shift | Runs | Warned, % | Held, % | Mean width | Widest | Mean error |")
    for shift, values in sorted(rows.items()):
        warned, held, width, error = 100 * np.mean(values, axis=0)
        widest = 100 * np.max(values, axis=0)[2]
        figures = f"{warned:.0f} | {held:.0f} | {width:.1f} | {widest:.1f} | {error:.1f}"
        print(f"| {shift} | {len(values)} | {figures} |")


def print_estimators(runs: list[Run]) -> None:
    """Mean absolute errors, where validation is shifted and another model did the same task."""
    errors = []
    for run in runs:
        others = [other for other in runs if other.task == run.task and other is not run]
        if others and run.shift in ("structural", "temporal", "cross_graph"):
            errors.append([abs(estimate(run, others[0]) - run.truth) for estimate in ESTIMATORS])
    for estimate, error in zip(ESTIMATORS, np.mean(errors, axis=0), strict=True):
        print(f"| {estimate.__name__} | {100 * error:.1f} | over {len(errors)} runs")


if __name__ == "__main__":
    found = [
        read(Path(out), record)
        for out in sys.argv[1:]
        for record in read_runs(out)[0]
        if "expected_accuracy" in record.get("details", {})
    ]
    print_intervals(found)
    print_estimators(found)
