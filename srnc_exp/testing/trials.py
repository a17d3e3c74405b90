"""Runs on the planted data, from which the checks judge a class."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from omegaconf import DictConfig, open_dict

from srnc_exp import pipeline
from srnc_exp.config import compose
from srnc_exp.config.instantiate import instantiate
from srnc_exp.evaluation.result import Result
from srnc_exp.inference import saved_model
from srnc_exp.nn.ops.random import seeded
from srnc_exp.task import Dataset
from srnc_exp.testing.planted import Planted

ConfigDir = str | Path | None
SHIFTS = {
    "open_set": ["shift.num_hidden=1"],
    "temporal": ["shift.train_end=2000", "shift.val_end=2001", "shift.test_ends=[2002,2003]"],
    "cross_graph": [],
    "none": [],
}


def expect(condition: object, rule: str) -> None:
    if not condition:
        raise AssertionError(rule)


def config_of(overrides: Sequence[str], config_dir: ConfigDir) -> DictConfig:
    common = ["preset=none", "threads=1", "device=cpu"]
    return compose([*common, *overrides], [config_dir] if config_dir else [])


@dataclass(eq=False)
class Trial:
    """One choice of steps, under one shift and on one kind of input."""

    overrides: Sequence[str]
    config_dir: ConfigDir = None
    shift: str = "none"
    inputs: str = "sparse"

    @cached_property
    def config(self) -> DictConfig:
        # The dataset only stands in: it has a graph, or none, as the planted one does.
        data = ["dataset=digits", "graph=knn"] if self.inputs == "text" else ["dataset=acm"]
        shift = [f"shift={self.shift}", *SHIFTS.get(self.shift, [])]
        given = [] if self.inputs == "text" else ["graph=given"]
        config = config_of([*data, *given, *shift, *self.overrides], self.config_dir)
        if self.shift == "cross_graph":
            target = f"{Planted.__module__}.{Planted.__name__}"
            with open_dict(config):
                config.shift.composed = {"_target_": target, "inputs": self.inputs, "seed": 1}
        return config

    @cached_property
    def dataset(self) -> Dataset:
        return Planted(self.inputs).load()

    @cached_property
    def result(self) -> Result:
        return self.run(self.dataset)

    def build(self, group: str) -> Any:
        return instantiate(self.config, group)

    def run(self, dataset: Dataset) -> Result:
        try:
            with tempfile.TemporaryDirectory() as cache:  # so that a repeat is a real one
                self.config.cache_dir = cache
                return pipeline.run(self.config, dataset=dataset)
        except Exception as error:
            error.add_note(f"This was with {self}.")
            raise

    def __str__(self) -> str:
        return f"{' '.join(self.overrides)} under shift={self.shift}, on {self.inputs} input"

    def learns(self) -> None:
        # Chance is 0.25, and a closed-set model cannot pass 0.75 under open-set shift.
        worst = min(scores["micro_f1"] for scores in self.result.metrics.values())
        least = 0.4 if self.inputs == "text" else 0.55
        expect(worst > least, f"{self} must learn plain classes, and scores {worst:.2f}.")
        sums = self.result.nodes.probabilities.sum(axis=1)
        expect(np.allclose(sums, 1, atol=1e-4), f"{self}: each node's probabilities must sum to 1.")

    def repeats_whatever_the_test_labels(self) -> None:
        labels, test = self.dataset.labels.copy(), self.dataset.split.test
        if self.shift != "cross_graph":  # where these nodes train
            labels[test] = np.random.default_rng(0).permutation(labels[test])
        again = self.run(replace(self.dataset, labels=labels))
        expect(
            np.array_equal(again.nodes.probabilities, self.result.nodes.probabilities),
            f"{self} must give the same result for one seed, whatever the test labels.",
        )

    def survives_saving(self) -> None:
        trained = self.result.trained
        with tempfile.TemporaryDirectory() as folder:
            saved_model.SavedModel.of(self.config, self.result).write(Path(folder))
            loaded = saved_model.load(Path(folder))
        outputs = []
        for steps in (trained, loaded):
            with seeded("predict"):
                graph = steps.graph.transform(steps.features.transform(loaded.rows.graph))
                outputs.append(steps.model.predict(graph))
        expect(
            np.array_equal(outputs[0].probabilities, outputs[1].probabilities)
            and np.array_equal(outputs[0].labels, outputs[1].labels),
            f"{self} must predict the same after saving. Only names that end in _ are saved.",
        )
