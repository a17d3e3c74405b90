from dataclasses import replace

import numpy as np
import pytest
import torch

from srnc_exp.models.graph_learning.gam import GAM
from srnc_exp.models.graph_learning.gam_star import GAMStar
from srnc_exp.nn.ops.pairs import random_pairs
from tests.planted import planted_case

TASK = planted_case().task


@pytest.mark.parametrize(("kind", "linked"), [(GAM, 1), (GAMStar, 0)])
def test_gam_draws_edges_and_gam_star_any_pair(kind, linked):
    first, second = np.arange(40), np.arange(40, 160)
    pairs = kind().sampler(TASK.source, first, second)().numpy()
    found = TASK.source.edges[first[pairs[0]], second[pairs[1]]]
    assert found.mean() == pytest.approx(linked, abs=0.1)


def test_agreement_carries_over_to_unlabelled_pairs():
    agreement, unlabelled = GAM().fit_agreement(TASK.source, TASK.train), torch.arange(80, 159)
    pairs = random_pairs(unlabelled, unlabelled, 500)
    agrees = agreement.logits(agreement.embed(agreement.prepare(TASK.source)), pairs) > 0
    assert (agrees == (pairs[0] % 4 == pairs[1] % 4)).float().mean() > 0.85


def test_rounds_add_guesses_and_never_a_validation_label():
    seen = []

    class Watched(GAM):
        def fit_agreement(self, graph, known):
            seen.append(known)
            return super().fit_agreement(graph, known)

    # Every validation label is wrong, so any that leaked would show among the guesses.
    task = replace(TASK, val=replace(TASK.val, labels=(TASK.val.labels + 1) % 4))
    model = Watched(epochs=30, rounds=2, new_labels=40, agreement_epochs=5)
    model.validator = lambda _: None
    model.fit(task)
    assert [len(known) for known in seen] == [80, 120]
    assert (seen[-1].labels == seen[-1].nodes % 4).mean() > 0.95
