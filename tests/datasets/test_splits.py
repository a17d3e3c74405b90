import numpy as np
import pytest

from srnc_exp.datasets.digits import Digits
from srnc_exp.datasets.splits import draw_split


def test_the_standard_split_follows_one_fixed_permutation():
    dataset = Digits().load()
    order = np.random.default_rng(0).permutation(1797)
    assert set(dataset.split.val) == set(order[:500])
    assert set(dataset.split.test) == set(order[500:1500])
    assert set(dataset.split.train) <= set(order[1500:])
    assert np.bincount(dataset.labels[dataset.split.train]).tolist() == [20] * 10


def test_another_split_can_be_drawn():
    dataset = Digits(split_seed=1, labels_per_class=3).load()
    assert len(dataset.split.train) == 30
    assert set(dataset.split.val) != set(Digits().load().split.val)


@pytest.mark.parametrize("seed", range(20))
def test_a_small_dataset_is_split_whole_and_trains_every_class(seed):
    generator = np.random.default_rng(seed)
    labels = generator.integers(-1, 4, generator.integers(12, 1500))
    train, val, test = vars(draw_split(labels, seed)).values()
    assert sorted(np.r_[train, val, test]) == np.flatnonzero(labels >= 0).tolist()
    assert set(labels[train]) == set(labels) - {-1}
    assert np.bincount(labels[train]).max() <= 20 and len(test) >= len(val) > 0
