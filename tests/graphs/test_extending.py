import numpy as np
import pytest
import scipy.sparse as sp

from srnc_exp.graphs.extending import extended, memory_of
from srnc_exp.graphs.knn import KnnGraph


@pytest.mark.parametrize("added", [0, 1, 30])
@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
def test_extending_gives_what_a_full_search_does(metric, added):
    rng, cosine = np.random.default_rng(added), metric == "cosine"
    features = rng.random((80 + added, 40), np.float32)
    if cosine:  # some rows have fewer than k neighbours
        features = sp.csr_array(features * (rng.random(features.shape) < 0.06))
    search = KnnGraph(k=5, metric=metric).neighbours
    memory = memory_of(features[:80], search(features[:80]), cosine)
    found, expected = extended(memory, features, cosine), search(features)
    assert (np.sort(found) == np.sort(expected)).all(axis=1).mean() > 0.9 + 0.099 * (not cosine)
    assert extended(memory, features[::-1], cosine) is None
