import numpy as np

from srnc_exp.models.self_training import by_confidence, with_guesses
from srnc_exp.models.semi_supervised.curriculum import Curriculum
from srnc_exp.task import Labelled
from tests.planted import planted_case


def test_each_round_trains_a_new_network_on_a_larger_share():
    seen = []

    class Watched(Curriculum):
        def loss(self, task):
            seen.append((self.network_, len(task.train)))
            return super().loss(task)

    Watched(epochs=3, rounds=4).fit(planted_case().task)
    networks, sizes = zip(*seen, strict=True)
    assert sizes == (40, 70, 100, 130, 160)
    assert len(set(networks)) == 5


def test_the_surest_are_guessed_first_and_true_labels_stay():
    probabilities = np.array([[0.6, 0.4], [0.99, 0.01], [0.1, 0.9], [0.7, 0.3]])
    known = Labelled(np.array([1]), np.array([1]))
    ranked = by_confidence(probabilities, known)
    grown = with_guesses(known, ranked[:2], probabilities)
    assert (grown.nodes.tolist(), grown.labels.tolist()) == ([1, 2, 3], [1, 1, 0])
