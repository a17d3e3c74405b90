import numpy as np
import torch

from srnc_exp.models.closed_set.srgnn import draw_frequencies, kernel_features, match_means
from tests.planted import tiny_graph


def test_weights_move_the_sources_mean_to_the_targets():
    # Half of each class is at 1, against three quarters of the target.
    source, labels = torch.tensor([[0.0], [1], [0], [1]]), torch.tensor([0, 0, 1, 1])
    weights = match_means(source, torch.tensor([[0.0], [1], [1], [1]]), labels, (0.2, 3))
    np.testing.assert_allclose(weights, [0.5, 1.5, 0.5, 1.5], atol=0.02)


def test_weights_keep_their_bounds_and_each_classs_sum_when_the_target_is_out_of_reach():
    labels = torch.arange(30) % 3 * 2
    weights = match_means(torch.randn(30, 4), torch.randn(20, 4) + 5, labels, (0.2, 3))
    np.testing.assert_allclose(weights.aminmax(), [0.2, 3])
    np.testing.assert_allclose(np.bincount(labels, weights), [10, 0, 10, 0, 10], rtol=1e-3)


def test_random_features_approximate_the_kernel_of_smoothed_features():
    graph = tiny_graph([[0], [2], [1], [3]], [(0, 1)])  # smoothing takes 0 and 2 to 1
    features = kernel_features(graph, np.arange(4), draw_frequencies(1))
    far = np.exp(-4 * np.array([1, 0.1, 0.001])).mean()
    np.testing.assert_allclose(features @ features[0], [1, 1, 1, far], atol=0.06)
