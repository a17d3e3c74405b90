import numpy as np

from srnc_exp.models.attention.gat import AttentionClassifier
from tests.planted import planted_case


def test_each_head_shares_out_its_own_attention_over_a_neighbourhood():
    task, model = planted_case().task, AttentionClassifier(epochs=3, heads=2)
    model.fit(task)
    first, second = (head.toarray() for head in model.predict(task.target).edge_weights)
    np.testing.assert_array_equal(first > 0, task.target.edges.toarray() + np.eye(160) > 0)
    np.testing.assert_allclose(first.sum(axis=1), 1, atol=1e-5)
    assert not np.allclose(first, second)
