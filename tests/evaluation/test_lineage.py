from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp.errors import UsageError
from srnc_exp.review.groups import most_typical_first
from srnc_exp.review.handover import surest_rows
from srnc_exp.review.lineage import Lineage
from srnc_exp.review.numbering import continued_numbers
from srnc_exp.review.row_map import row_map
from srnc_exp.review.to_label import worth_labelling
from srnc_exp.store.row_keys import row_keys
from tests.planted import planted_dataset


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_cluster_numbers_are_undone_and_new_ones_are_unused(seed):
    rng = np.random.default_rng(seed)
    old, shuffle = rng.integers(8, size=400), rng.permutation(9)
    new = np.where(rng.random(400) < 0.1, rng.integers(8, size=400), old)
    numbers = continued_numbers((old, old > 4), (shuffle[new], new > 4), count=9, unused=20)
    assert [numbers[cluster] for cluster in shuffle] == [*range(8), 20]
    assert numbers[-1] == 21


def test_the_larger_part_of_a_split_group_keeps_its_number():
    flagged = np.ones(10, bool)
    new = np.array([0] * 3 + [1] * 7)
    assert continued_numbers((np.full(10, 7), flagged), (new, flagged), 2, 8) == [8, 7, 9]


def test_a_row_of_numbers_is_known_again_wherever_it_stands():
    dataset = replace(planted_dataset(), ids=None, text=None)
    features = np.random.default_rng(0).normal(size=(len(dataset), 5)).astype(np.float32).clip(0)
    features[:, 0] += np.arange(len(dataset))
    keys = row_keys(replace(dataset, features=features), None)
    assert len(set(keys)) == len(keys)
    reverse = row_keys(replace(dataset, features=sp.csr_array(features[::-1])), None)
    np.testing.assert_array_equal(reverse, keys[::-1])


@pytest.mark.parametrize(
    ("accepted", "message"),
    [(["7="], "GROUP=NAME"), (["7=a", "7=b"], "two names"), (["7=Unknown"], "unknown already")],
)
def test_names_that_cannot_be_meant(accepted, message):
    with pytest.raises(UsageError, match=message):
        Lineage("run", accepted)


@pytest.mark.parametrize(("rate", "count"), [(0.01, 10), (0.2, 30), (0.9, 80)])
def test_a_group_is_labelled_about_as_densely_as_the_known_classes(rate, count):
    keys, sureness = np.random.default_rng(0).permutation(100), np.arange(100.0)
    stored = {"keys": keys, "clusters": np.full(100, 7), "grouped": np.ones(100, bool)}
    rows = surest_rows(stored | {"sureness": sureness, "label_rate": rate}, 7)
    assert len(set(rows)) == count
    assert 20 <= rows.min() < 50


def blobs(sizes):
    blob = np.repeat(np.arange(len(sizes)), sizes)
    noise = np.random.default_rng(0).normal(0, 0.1, (len(blob), len(sizes)))
    return (np.eye(len(sizes))[blob] + noise).astype(np.float32), blob


def test_rows_to_label_cover_the_largest_unlabelled_regions_first():
    points, blob = blobs([200, 30, 60, 10, 1])
    chosen = worth_labelling(points, np.arange(5), np.arange(5, 301), np.ones(301))
    assert blob[chosen[:3]].tolist() == [2, 1, 3]
    assert len(set(chosen)) == 100


def test_a_row_with_a_column_but_no_word_is_neither_typical_nor_worth_labelling():
    rows = np.c_[np.eye(21), np.full(21, 0.5), np.zeros(21)].astype(np.float32)
    rows[20] = 0.1 * np.eye(23)[22]
    features = sp.csr_array(rows)
    assert most_typical_first(features, np.arange(21))[-1] == 20
    assert worth_labelling(features, np.arange(1), np.arange(1, 21), np.ones(21))[0] != 20


def test_the_map_keeps_neighbours_together():
    points, blob = blobs([40] * 5)
    places = row_map(points)
    distances = np.square(places[:, None] - places).sum(axis=2) + 1e9 * np.eye(200)
    assert (blob[distances.argmin(axis=1)] == blob).mean() > 0.97
