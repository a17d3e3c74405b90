from dataclasses import replace

import numpy as np
import pytest
import torch
from torch.nn.functional import cosine_similarity

from srnc_exp.models.graph_learning.idgl import IDGL
from srnc_exp.models.graph_learning.similarity import (
    Compared,
    Stored,
    WeightedCosine,
    penalty,
    propagate,
    squared_distance,
)
from tests.planted import accuracy_on, planted_case

CASE = planted_case()
FEATURES = CASE.task.source.features[:30]
DENSE = torch.tensor(FEATURES.toarray())
ANCHORS = pytest.mark.parametrize(
    "anchors", [np.arange(30), np.arange(0, 30, 4)], ids=["all", "few"]
)


@ANCHORS
@pytest.mark.parametrize("epsilon", [0, 0.3])
def test_similarity_is_the_thresholded_mean_of_weighted_cosines(anchors, epsilon):
    learner = WeightedCosine(32, heads=3, epsilon=epsilon)
    cosines = [
        cosine_similarity((w * DENSE)[:, None], w * DENSE[anchors], dim=2) for w in learner.weight
    ]
    expected = torch.stack(cosines).mean(dim=0)
    expected = expected * (expected > epsilon)
    torch.testing.assert_close(learner.of_features(Compared(FEATURES, anchors)).matrix, expected)
    torch.testing.assert_close(learner.of_hidden(DENSE, torch.tensor(anchors)).matrix, expected)


@ANCHORS
def test_stored_and_factored_graphs_follow_the_dense_formulas(anchors):
    factored, other = (
        WeightedCosine(32, 2, 0).of_hidden(DENSE, torch.tensor(anchors)) for _ in "ab"
    )
    graph = matrix = factored.matrix
    walk = (matrix / matrix.sum(dim=1, keepdim=True)).nan_to_num()
    if len(anchors) < 30:
        graph, walk = matrix.T @ walk, walk @ (matrix / matrix.sum(dim=0)).T
    rows, degrees = (DENSE / DENSE.sum(dim=1, keepdim=True))[anchors], graph.sum(dim=1)
    energy = (rows.T @ (degrees.diag() - graph) @ rows).trace()
    expected = (2 * energy + 5 * graph.square().sum()) / len(graph) ** 2 - 3 * degrees.log().mean()
    for form in (factored, Stored(matrix)):
        torch.testing.assert_close(propagate(form, DENSE), walk @ DENSE)
        torch.testing.assert_close(penalty(form, Compared(FEATURES, anchors), 2, 3, 5), expected)
        distance = (matrix - other.matrix).square().sum().item()
        assert squared_distance(form, other) == pytest.approx(distance, rel=1e-3)


@pytest.mark.parametrize(("tolerance", "count"), [(0, 4), (1e9, 2)])
def test_refinement_stops_once_the_graph_settles(tolerance, count):
    model = IDGL(epochs=1, refinements=3, tolerance=tolerance)
    model.fit(CASE.task)
    steps = model.iterations(model.prepare(CASE.task.source))
    assert len(steps) == count
    assert not torch.allclose(steps[0].logits, steps[-1].logits)


def test_the_anchor_variant_learns_and_fits_where_the_full_one_is_refused():
    model = IDGL(epochs=25, learning_rate=0.05, refinements=1, anchors_above=0, anchors=20)
    model.fit(CASE.task)
    assert accuracy_on(CASE, model.predict(CASE.task.target)) > 0.8
    huge = replace(CASE.task, target=replace(CASE.task.target, rows=np.arange(1_000_000)))
    model.check(huge)
    with pytest.raises(MemoryError, match="1,000,000 × 1,000,000"):
        IDGL(anchors_above=10**6, probes=0).check(huge)
    with pytest.raises(MemoryError, match="1,000,000 × 400,000"):
        IDGL(hidden=100_000).check(huge)


@ANCHORS
def test_a_graph_that_is_not_stored_has_exact_products_and_unbiased_penalties(anchors):
    torch.manual_seed(0)
    learner, features = WeightedCosine(32, 3, 0), Compared(FEATURES, anchors)
    forms = learner.of_counts(features, probes=20_000), learner.of_features(features)
    torch.testing.assert_close(*(propagate(form, DENSE) for form in forms))
    for weights in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
        found, exact = (penalty(form, features, *weights) for form in forms)
        assert found.item() == pytest.approx(exact.item(), rel=0.03)
        slopes = [
            torch.autograd.grad(p, learner.weight, retain_graph=True)[0] for p in (found, exact)
        ]
        assert torch.dist(*slopes) < 0.1 * slopes[1].norm()


@pytest.mark.parametrize("hidden", [2, 16], ids=["narrower than the classes", "wider"])
def test_probes_leave_the_predictions_of_a_trained_network_as_they_are(hidden):
    model = IDGL(epochs=3, hidden=hidden, refinements=2, tolerance=0)
    model.fit(CASE.task)
    inputs = model.prepare(CASE.task.source)
    first, *_, last = model.iterations(inputs)
    scores = first.hidden @ model.network_.second
    by_hand = propagate(first.graph, scores).lerp(inputs.initial @ scores, model.initial_weight)
    torch.testing.assert_close(first.logits, by_hand)
    model.probes = 0
    (stored,) = model.iterations(model.prepare(CASE.task.source), last_only=True)
    torch.testing.assert_close(last.logits, stored.logits)


def test_negative_features_and_a_threshold_need_the_stored_graph():
    source = CASE.task.source
    signed = replace(source, features=source.features.toarray() - 0.01)
    for model, graph, stored in (
        (IDGL(epochs=1), source, False),
        (IDGL(epochs=1), signed, True),
        (IDGL(epochs=1, epsilon=0.1), source, True),
    ):
        model.fit(CASE.task)
        assert isinstance(model.iterations(model.prepare(graph))[0].graph, Stored) == stored


def test_a_text_is_checked_before_it_has_columns():
    text_only = replace(CASE.task.source, features=np.zeros((160, 0), np.float32))
    model = IDGL(epochs=20)
    model.check(replace(CASE.task, source=text_only, validation=text_only, target=text_only))
    model.fit(CASE.task)
    assert accuracy_on(CASE, model.predict(CASE.task.target)) > 0.8
