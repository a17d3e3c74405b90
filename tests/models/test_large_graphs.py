"""Mini-batch training, the switch to it, and the refusal of what cannot fit."""

from dataclasses import replace

import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.models import classifier, memory
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.open_set.doc import DOC
from srnc_exp.models.srnc import clustering
from srnc_exp.models.srnc.model import SRNC
from srnc_exp.nn.backbones.gcn_bn import BatchNormGCN
from srnc_exp.nn.clusterers.dec import DEC
from srnc_exp.nn.clusterers.dmon import DMoN
from srnc_exp.nn.ops.batches import Batches
from tests.models.test_contract import first_trial
from tests.planted import planted_case

TASK = planted_case("open_set").task


@pytest.mark.parametrize("name", ["gcn", "ths", "srnc"])
def test_mini_batches_learn_repeat_and_are_blind_to_test_labels(name, monkeypatch):
    sizes, inputs = set(), Batches.inputs
    monkeypatch.setattr(
        Batches, "inputs", lambda *given: sizes.add(len(given[3])) or inputs(*given)
    )
    settings = "model.mini_batches=true model.mini_batch_size=24 model.mini_batch_neighbours=3"
    trial = first_trial(name, *settings.split())
    trial.learns()
    trial.repeats_whatever_the_test_labels()
    assert 24 <= max(sizes) <= 48  # an edge has two ends


def test_the_size_decides_unless_the_key_does(monkeypatch):
    def samples(model):
        return model.batches_for(TASK.source, "") is not None

    assert not samples(Classifier()) and samples(Classifier(mini_batches=True))
    monkeypatch.setattr(classifier, "_SAMPLED_ABOVE", 200)
    assert samples(Classifier()) and not samples(Classifier(mini_batches=False))
    assert not samples(DOC()) and not samples(Classifier(backbone=BatchNormGCN))


def test_a_large_graph_samples_only_the_clusterers_that_can(monkeypatch):
    monkeypatch.setattr("srnc_exp.models.srnc.clustering._SAMPLED_ABOVE", 100)
    assert clustering.batches(SRNC(), DMoN(1, 2), TASK, "")
    assert clustering.batches(SRNC(), DEC(1, 2), TASK, "") is None


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Classifier(mini_batches="yes"), "auto, true or false"),
        (Classifier(mini_batch_size=0), "mini_batch_size must be a whole number"),
        (DOC(mini_batches=True), "DOC trains on the whole graph"),
        (SRNC(mini_batches=True, clusterer=DEC), "DEC trains on the whole graph"),
    ],
)
def test_bad_settings_are_named(model, message):
    with pytest.raises(UsageError, match=message):
        model.check(TASK)


def test_a_run_that_cannot_fit_is_refused_with_its_estimate(monkeypatch):
    huge = replace(TASK.source, rows=np.arange(2_000_000))
    task = replace(TASK, source=huge, validation=huge, target=huge)
    monkeypatch.setattr(memory, "_main_memory", lambda: 10**9)
    SRNC().check(task)
    with pytest.raises(MemoryError, match=r"about 1\.6 GB for 2,000,000 nodes.*mini_batches=true"):
        SRNC(mini_batches=False).check(task)
    monkeypatch.setattr(memory, "_main_memory", lambda: 10**7)
    with pytest.raises(MemoryError, match="Use more memory"):
        SRNC(mini_batches=True).check(task)
