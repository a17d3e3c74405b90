import pytest
import torch
from torch import nn

from srnc_exp.nn.adam import Adam
from srnc_exp.nn.training import Schedule, accuracy, train


def test_adam_takes_the_steps_of_torchs():
    ours = torch.randn(5, 3, requires_grad=True)
    theirs = ours.detach().clone().requires_grad_()
    optimizer, reference = (
        Adam([ours], 0.1, 0.01),
        torch.optim.Adam([theirs], 0.1, weight_decay=0.01),
    )
    for _ in range(5):
        (ours.T.sin().sum() + theirs.T.sin().sum()).backward()
        optimizer.step()
        reference.step()
        reference.zero_grad()
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize(("patience", "epochs_run", "best_epoch"), [(2, 4, 2), (None, 6, 5)])
def test_stops_on_patience_and_returns_to_the_best_epoch(patience, epochs_run, best_epoch):
    network, scores, seen = nn.Linear(1, 1), [0.1, 0.5, 0.4, 0.5, 0.9, 0.2], []

    def validate():
        seen.append(network.bias.item())
        return scores[len(seen) - 1]

    best = train(network, lambda: network.bias.sum(), Schedule(6, patience), validate)
    assert len(seen) == epochs_run
    assert (best, network.bias.item()) == (scores[best_epoch - 1], seen[best_epoch - 1])


def test_accuracy_counts_unknown_as_a_miss_and_breaks_ties_by_fit():
    logits, labels = torch.tensor([[1.0, 0], [0, 1], [1, 0], [1, 0]]), torch.tensor([0, 1, 0, 2])
    assert accuracy(logits, labels) == pytest.approx(0.75, abs=1e-4)
    assert accuracy(3 * logits, labels) > accuracy(logits, labels)


def test_the_gradients_of_a_torch_optimiser_do_not_pile_up():
    network = nn.Linear(1, 1)
    start, optimizer = network.bias.item(), torch.optim.SGD(network.parameters(), lr=1)
    train(network, lambda: network.bias.sum(), Schedule(3), optimizers=[optimizer])
    assert network.bias.item() == pytest.approx(start - 3)
