"""The exported checks pass the packaged classes, and catch classes that break a rule."""

from dataclasses import replace

import numpy as np
import pytest

from srnc_exp import testing
from srnc_exp.models.supervised.logreg import LogReg
from srnc_exp.shifts.base import Scenario, Shift, transductive
from srnc_exp.task import Prediction


@pytest.mark.parametrize(
    ("group", "words"),
    [
        *(("backbone", f"{name} model.epochs=30") for name in ("gcn_bn", "sgc")),
        *(("shift", name) for name in ("open_set", "cross_graph", "discovery", "detection")),
        *(("dataset", name) for name in ("digits", "pyg")),
        ("features", "raw"),
        ("graph", "knn"),
    ],
)
def test_a_packaged_class_passes(group, words):
    getattr(testing, f"check_{group}")(*words.split())


class Forgetful(LogReg):
    sharpness = 1

    def fit(self, task):
        super().fit(task)
        self.sharpness = 2

    def predict(self, graph):
        sharpened = super().predict(graph).probabilities ** self.sharpness
        return Prediction(sharpened / sharpened.sum(axis=1, keepdims=True))


class Unseeded(LogReg):
    def fit(self, task):
        super().fit(task)
        self.bias_ += np.random.default_rng().random(len(self.bias_), np.float32) / 100


@pytest.mark.parametrize(
    ("kind", "rule"), [("Forgetful", "same after saving"), ("Unseeded", "for one seed")]
)
def test_a_broken_model_is_told_the_rule(kind, rule):
    settings = [f"model._target_={__name__}.{kind}", "model.inverse_penalty=10"]
    with pytest.raises(AssertionError, match=rule):
        testing.check_model("logreg", *settings)


class Leaky(Shift):
    def apply(self, dataset):
        split = replace(dataset.split, test=dataset.split.train)
        return Scenario(dataset, [transductive("leaky", dataset, split)])


def test_a_shift_that_tests_its_training_nodes_is_caught():
    with pytest.raises(AssertionError, match="must test no node"):
        testing.check_shift("none", f"shift._target_={__name__}.Leaky")
