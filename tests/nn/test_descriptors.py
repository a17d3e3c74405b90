import numpy as np
import pytest
import scipy.sparse as sp
import torch

from srnc_exp.nn.adam import Adam
from srnc_exp.nn.ops.descriptors import Descriptors
from srnc_exp.task import Boosted

ROWS, OTHER = (
    Boosted(*(sp.random_array((20, 8), density=0.4, format="csr", rng=seed + i) for i in (0, 1)))
    for seed in (0, 2)
)


def as_matrix(rows):
    return Descriptors.of(rows.left @ rows.reference.T @ rows.reference)


def trained(describe):
    weight = torch.linspace(-1, 1, 24).view(8, 3).requires_grad_()
    optimizer, seen = Adam([weight], 0.1), []
    some, everyone, other = map(describe, (ROWS[np.arange(5)], ROWS, OTHER))
    for _ in range(3):
        some.times(weight).square().sum().backward()
        optimizer.step()
        with torch.no_grad():
            seen += [rows.times(weight) for rows in (everyone, other, everyone)]
    return torch.stack(seen)


def test_sharing_changes_no_product_or_step():
    torch.testing.assert_close(trained(Descriptors.of), trained(as_matrix))


def test_other_nodes_reuse_the_product_until_the_weights_change():
    some, everyone = Descriptors.of(ROWS[np.arange(5)]), Descriptors.of(ROWS)
    weight = torch.ones(8, 3, requires_grad=True)
    first = some.boost(weight)
    assert everyone.boost(weight).data_ptr() == first.data_ptr()
    weight.detach().mul_(2)
    torch.testing.assert_close(everyone.boost(weight), 2 * first)


@pytest.mark.parametrize(("nodes", "columns"), [(200, 10), (10, 200)])
def test_a_narrow_and_a_wide_reference_both_follow_the_formula(nodes, columns):
    rows = sp.random_array((nodes, columns), density=0.3, format="csr", dtype=np.float32, rng=0)
    weight = np.random.default_rng(0).random((columns, 70), np.float32)
    found = Descriptors.of(Boosted(rows, rows)).boost(torch.from_numpy(weight))
    np.testing.assert_allclose(found, rows.T @ (rows @ weight), rtol=1e-4)


def test_boosting_keeps_to_its_own_device_where_no_runtime_says_which():
    """A GPU's backward pass has a thread of its own, which sees the default runtime."""
    reference = torch.ones(20, 4, device="meta")
    boosted = Descriptors(reference, reference).boost(torch.ones(4, 3, device="meta"))
    assert boosted.device.type == "meta"
    assert Descriptors(reference, reference)._co_occurrences.__self__.device.type == "meta"
