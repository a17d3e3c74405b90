import numpy as np

from srnc_exp.datasets.digits import Digits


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
