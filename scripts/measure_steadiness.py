"""Measures the second runs of docs/recommended.md: python scripts/measure_steadiness.py banking 0

The seed draws one table. It prints one line of JSON for each thing that a user may do next.
"""

import json
import sys
from typing import Any

import numpy as np

import srnc_exp
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.evaluation.result import Result

ROWS = 5000


class Table:
    """A quarter of the classes are new, and a tenth of the other rows are labelled."""

    def __init__(self, name: str, seed: int) -> None:
        dataset = instantiate(compose([f"dataset={name}"]), "dataset").load()
        self.rng, names = np.random.default_rng(seed), np.array(dataset.class_names, object)
        rows = self.rng.permutation(len(dataset.labels))[:ROWS]
        self.texts, self.truth = dataset.text[rows], names[dataset.labels[rows]]
        self.new = np.isin(self.truth, self.rng.permutation(names)[: len(names) // 4])
        self.labelled = np.flatnonzero(~self.new & (self.rng.random(ROWS) < 0.1))

    def fit(self, also: Any = (), *overrides: str) -> tuple[Result, np.ndarray]:
        """The run with `also` labelled too, and the name that it gives each row."""
        labels, rows = np.full(ROWS, None), np.r_[self.labelled, also].astype(int)
        labels[rows] = self.truth[rows]
        result = srnc_exp.fit(
            self.texts, labels, overrides=["model=recommended", *overrides]
        ).result
        assert result is not None
        return result, np.array(result.nodes.class_names)[result.nodes.predictions]


def other_seeds(table: Table, first: Result, names: np.ndarray) -> dict[str, Any]:
    seeds = ((f"seed={seed}", f"dataset.split_seed={seed}") for seed in range(10))
    runs = (table.fit((), "dataset.test_share=0", *both) for both in seeds)
    return {"flagged": [int((names == "unknown").sum()) for _, names in runs]}


def typical_rows(table: Table, first: Result, names: np.ndarray) -> dict[str, Any]:
    """Label five typical rows of each of the five largest groups."""
    rows = [int(row["id"]) for group in first.details["groups"][:5] for row in group["typical"]]
    still_new = table.new & ~np.isin(table.truth, table.truth[rows])
    before, after = ((own[still_new] == "unknown").mean() for own in (names, table.fit(rows)[1]))
    return {"recall_before": before, "recall_after": after}


def three_rows(table: Table, first: Result, names: np.ndarray) -> dict[str, Any]:
    """Label three random rows of the group that is purest in a new class, among those of 20 up."""
    groups = [first.nodes.clusters == group["cluster"] for group in first.details["groups"]]
    pairs = [(g, table.truth == name) for g in groups for name in set(table.truth[g & table.new])]
    group, own = max(pairs, key=lambda pair: (pair[0].sum() >= 20) * pair[1][pair[0]].mean())
    rows, others = np.split(table.rng.permutation(np.flatnonzero(group & own)), [3])
    after = table.fit(rows)[1]
    is_right, still_new = after == table.truth, table.new & ~own
    return {
        "purity": own[group].mean(),
        "group_learned": is_right[others].mean(),
        "class_learned": is_right[own].mean(),
        "recall_before": (names[still_new] == "unknown").mean(),
        "recall_after": (after[still_new] == "unknown").mean(),
    }


if __name__ == "__main__":
    name, seed, *wanted = sys.argv[1:]
    table = Table(name, int(seed))
    first, names = table.fit()
    flagged = names == "unknown"
    start = {"recall": flagged[table.new].mean(), "false_alarms": flagged[~table.new].mean()}
    print(json.dumps({"dataset": name, "seed": seed, "first_run": start}), flush=True)
    for part in (typical_rows, three_rows, other_seeds):
        if part.__name__ in wanted or not wanted:
            print(json.dumps({part.__name__: part(table, first, names)}), flush=True)
