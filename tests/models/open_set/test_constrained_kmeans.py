import numpy as np
import pytest

from srnc_exp.errors import UsageError
from srnc_exp.models.open_set.constrained_kmeans import ConstrainedKMeans
from srnc_exp.numerics.kmeans import _one_try, anchored_kmeans
from srnc_exp.task import Labelled
from tests.planted import planted_case


def test_a_labelled_node_stays_with_its_class_and_a_free_centre_finds_the_rest():
    points = np.array([[0.0], [1], [8], [10], [11], [1000], [1002]], np.float32)
    seeds = Labelled(np.array([0, 2, 3]), np.array([0, 0, 1]))  # 8 is nearer to class 1
    centres = anchored_kmeans(points, seeds, 3, 2, np.random.default_rng(0))
    assert centres.ravel().tolist() == [3, 10.5, 1001]
    spread = _one_try(points, seeds, 3, np.random.default_rng(0))[1]
    assert spread == pytest.approx(38 + 0.5 + 2)


def test_needs_a_cluster_beyond_the_known_classes():
    with pytest.raises(UsageError, match="more than the 3 known"):
        ConstrainedKMeans(num_clusters=3).check(planted_case("open_set").task)
