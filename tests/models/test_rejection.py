import numpy as np
import pytest

from srnc_exp.models.open_set.ths import thresholded
from srnc_exp.models.rejection import best_cut, estimated_best_cut, false_alarm_cut


@pytest.mark.parametrize("seed", range(10))
def test_no_cut_beats_the_best_cut(seed):
    rng = np.random.default_rng(seed)
    novelty, predicted, labels = (rng.integers(top, size=30) for top in (8, 2, 3))

    def score(cut):
        return (np.where(novelty > cut, 2, predicted) == labels).mean()

    cut, promised = best_cut(novelty, predicted, labels, unknown=2)
    assert score(cut) == promised == max(score(other) for other in range(-1, 8))


def test_the_false_alarm_cut_flags_at_most_its_share():
    novelty = np.arange(50.0)
    assert (novelty > false_alarm_cut(novelty, 0.05)).sum() == 2


def test_ths_says_unknown_exactly_below_its_threshold():
    known = np.array([[0.9, 0.1], [0.29, 0.71], [0.69, 0.31], [0.5, 0.5]])
    prediction = thresholded(known, 0.7)
    assert prediction.labels.tolist() == [0, 1, 2, 2]
    assert prediction.probabilities.argmax(axis=1).tolist() == [0, 1, 2, 2]


@pytest.mark.parametrize(("num_new", "low", "high"), [(0, 2, 5), (1000, 1.2, 2.2)])
def test_the_estimated_cut_lies_where_new_nodes_begin_to_outnumber_known_ones(num_new, low, high):
    rng = np.random.default_rng(0)
    known, crowd = rng.normal(size=1000), np.r_[rng.normal(size=2000), rng.normal(3, 1, num_new)]
    cut, _ = estimated_best_cut(known, np.ones(1000, bool), crowd, false_alarms=0.25)
    assert low < cut < high


def test_few_known_nodes_raise_few_false_alarms_where_nothing_is_new():
    draws = np.random.default_rng(0).normal(size=(200, 2, 36))
    cuts = [estimated_best_cut(known, np.ones(36, bool), crowd, 0.25)[0] for known, crowd in draws]
    assert (draws[:, 1] > np.array(cuts)[:, None]).mean() < 0.07


def test_a_limit_on_all_flags_holds_where_every_node_looks_new():
    known, crowd = np.random.default_rng(0).normal([[0], [9]], size=(2, 400))
    cut, _ = estimated_best_cut(known, np.ones(400, bool), crowd, 0.25, most_flagged=0.05)
    assert (crowd > cut).mean() == 0.05
