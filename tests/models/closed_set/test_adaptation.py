"""A planted covariate shift, which the methods that align embeddings must correct."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.closed_set.adaptation import moved_share, sample_target
from srnc_exp.models.closed_set.cmd import CMD
from srnc_exp.models.closed_set.dann import DANN
from srnc_exp.models.closed_set.eerm import EERM
from srnc_exp.models.closed_set.srgnn import SRGNN
from srnc_exp.nn.backbones.dgi import DGI
from srnc_exp.nn.backbones.gat import GAT
from srnc_exp.nn.backbones.gcn import GCN
from srnc_exp.nn.backbones.sage import SAGE
from srnc_exp.nn.backbones.sgc import SGC
from srnc_exp.nn.ops.random import seeded
from srnc_exp.task import Graph, Labelled, Task
from tests.planted import accuracy_on, planted_case

NODES = np.arange(200)
LABELS = NODES % 2


def domain(spread):
    """Both columns tell the class, and the second one has noise of this spread."""
    noise = np.random.default_rng(0).normal(0, [0.3, spread], (len(NODES), 2))
    features = (2 * LABELS[:, None] - 1 + noise).astype(np.float32)
    return Graph(features, sp.csr_array((len(NODES),) * 2, dtype=np.float32), NODES)


def target_accuracy(kind):
    source, target = domain(0.1), domain(4)
    train, val = Labelled(NODES, LABELS), Labelled(NODES[:0], LABELS[:0])
    model = kind(backbone=partial(GCN, hidden=16, dropout=0), epochs=200)
    model.fit(Task("cross_graph", source, source, target, train, val, NODES, ("a", "b")))
    return (model.predict(target).labels == LABELS).mean()


def test_the_shift_defeats_a_plain_classifier():
    assert target_accuracy(Classifier) < 0.8


@pytest.mark.parametrize("kind", [DANN, CMD, SRGNN])
def test_aligning_the_domains_corrects_it(kind):
    assert target_accuracy(kind) > 0.85


def test_the_target_sample_holds_only_the_periods_own_nodes():
    task = planted_case("temporal").task
    sample = sample_target(task, 30, runtime.generator("test"))
    assert len(set(sample)) == 30
    assert set(sample) <= set(task.queries)


@pytest.mark.parametrize("kind", [DANN, SRGNN, EERM])
@pytest.mark.parametrize("backbone", [SAGE, GAT, SGC, partial(DGI, encoder_epochs=10)])
def test_any_backbone_will_do(kind, backbone):
    case = planted_case("temporal")
    model = kind(backbone=backbone, epochs=20, learning_rate=0.03)
    model.fit(case.task)
    assert accuracy_on(case, model.predict(case.task.target)) > 0.6


def test_open_set_shift_is_refused():
    with pytest.raises(UsageError, match="shift=temporal"):
        DANN().check(planted_case("open_set").task)


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_the_domain_loss_cannot_use_a_column_that_the_source_lacks(form):
    def weights(value):
        source, target = (
            replace(graph, features=form(np.c_[graph.features, np.full(200, extra, np.float32)]))
            for graph, extra in ((domain(0.1), 0), (domain(4), value))
        )
        train, val = Labelled(NODES, LABELS), Labelled(NODES[:0], LABELS[:0])
        model = DANN(backbone=partial(GCN, hidden=8), epochs=10)
        with runtime.using(runtime.Runtime()), seeded("model"):
            model.fit(Task("cross_graph", source, source, target, train, val, NODES, ("a", "b")))
        return model.network_.first.weight.detach()

    np.testing.assert_allclose(weights(3), weights(0), atol=1e-6)


def test_across_graphs_an_epoch_pays_for_putting_the_target_in_one_class():
    source, labels = domain(0.1), Labelled(NODES, LABELS)
    scores = []
    for features in (source.features, abs(source.features)):
        target = replace(source, features=features, rows=NODES + 200)
        task = Task("cross_graph", source, source, target, labels, labels, NODES, ("a", "b"))
        model = DANN(backbone=partial(GCN, hidden=8), epochs=30, domain_weight=0)
        with runtime.using(runtime.Runtime()), seeded("model"):
            model.fit(task)
        scores.append(model.validator(task)())
    assert scores[0] > 0.95 and scores[1] < 0.8


@pytest.mark.parametrize("skewed", [False, True])
def test_class_shares_that_move_give_a_warning(skewed):
    task = planted_case("temporal").task
    kept = (task.val.labels == 0) | (not skewed)
    with runtime.using(runtime.Runtime()) as run:
        CMD(epochs=30).fit(replace(task, val=Labelled(task.val.nodes[kept], task.val.labels[kept])))
    assert [warning["kind"] for warning in run.warnings] == ["class_shares"] * skewed


def test_small_samples_of_the_same_shares_seldom_count_as_moved():
    draws = np.random.default_rng(0).integers(20, size=(50, 2, 100))
    assert np.mean([moved_share(*pair) > 0.15 for pair in draws]) < 0.05
