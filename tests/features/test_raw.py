from dataclasses import replace

import numpy as np
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfVectorizer

from srnc_exp.features.raw import RawFeatures
from srnc_exp.features.text import TfIdf
from tests.planted import SHIFTS, planted_case, planted_dataset


def test_words_stay_sparse_with_unit_rows_and_a_blank_row_stays_blank():
    features = planted_case().task.source.features
    assert sp.issparse(features)
    np.testing.assert_allclose((features * features).sum(axis=1), [1] * 159 + [0], atol=1e-6)


def test_columns_are_standardised_on_the_source_alone():
    dataset = planted_dataset(sparse=False)
    drifting = dataset.features + (dataset.time[:, None] - 2000).astype(np.float32)
    dataset = replace(dataset, features=drifting, standardize=True)
    task = RawFeatures()(SHIFTS["temporal"].apply(dataset).cases[0].task)
    np.testing.assert_allclose(task.source.features.mean(axis=0), 0, atol=1e-6)
    np.testing.assert_allclose((task.source.features**2).sum(axis=1).mean(), 1, atol=1e-5)
    np.testing.assert_array_equal(task.target.features[:40], task.source.features)


def test_tf_idf_equals_scikit_learns_and_ignores_later_words():
    early = np.array(["graph nets nets", "graph shift", "nets under shift", "graph"], object)
    later = np.array(["transformer graph graph nets", ""], object)
    ours = TfIdf()
    ours.fit(early)
    theirs = TfidfVectorizer(min_df=2, sublinear_tf=True).fit(early)
    np.testing.assert_allclose(
        ours.transform(later).toarray(), theirs.transform(later).toarray(), atol=1e-6
    )
