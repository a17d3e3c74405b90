import pytest
import torch

from srnc_exp.nn.ops.links import Links, selector


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("count", [0, 40, 9000])
def test_sums_products_and_their_gradients_equal_those_of_stored_messages(seed, count):
    torch.manual_seed(seed)
    pairs = torch.randint(30, (2, count))
    links = Links.among(pairs, 30)
    assert sorted(zip(links.rows.tolist(), links.columns.tolist(), strict=True)) == sorted(
        map(tuple, pairs.T.tolist())
    )
    first, second = (torch.randn(30, 4, 3, requires_grad=True) for _ in "ab")

    products = (first[links.rows] * second[links.columns]).sum(dim=2)
    messages = products.tanh()[:, :, None] * second[links.columns]
    expected = torch.zeros(30, 4, 3).index_add(0, links.rows, messages)
    found = links.sum(links.products(first, second).tanh(), second)

    slope = torch.randn(30, 4, 3)
    results = [[r, *torch.autograd.grad(r, [first, second], slope)] for r in (found, expected)]
    torch.testing.assert_close(*results, atol=1e-3, rtol=1e-4)


def test_a_selector_picks_rows():
    values, rows = torch.randn(5, 2), torch.tensor([4, 0, 4])
    assert torch.equal(selector(rows.numpy(), 5) @ values, values[rows])
