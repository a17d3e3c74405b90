"""A planted covariate shift, which the methods that align embeddings must correct."""

from functools import partial

import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.models.classifier import Classifier
from srnc_exp.models.closed_set.adaptation import sample_target
from srnc_exp.models.closed_set.cmd import CMD
from srnc_exp.models.closed_set.dann import DANN
from srnc_exp.models.closed_set.eerm import EERM
from srnc_exp.models.closed_set.srgnn import SRGNN
from srnc_exp.nn.dgi import DGI
from srnc_exp.nn.gat import GAT
from srnc_exp.nn.gcn import GCN
from srnc_exp.nn.sage import SAGE
from srnc_exp.nn.sgc import SGC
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
