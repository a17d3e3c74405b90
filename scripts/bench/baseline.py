"""The speed baseline: a two-layer GCN written the way PyTorch Geometric users write it.

128 hidden units, dropout 0.5 between the layers, Adam (0.01, weight decay 5e-4), the dataset's
features unscaled and dense, and validation after each epoch.
"""

import time

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch_geometric.nn import GCN

from srnc_exp.nn.scaling import dense
from srnc_exp.task import Dataset


def plain_gcn(dataset: Dataset, seed: int, epochs: int) -> tuple[list[float], float]:
    """The seconds since the start after each epoch, and the test accuracy at the best one."""
    assert dataset.adjacency is not None
    features, labels = torch.tensor(dense(dataset.features)), torch.tensor(dataset.labels)
    edge_index = torch.tensor(np.stack(dataset.adjacency.nonzero()[::-1]), dtype=torch.long)
    train, val, test = map(torch.tensor, vars(dataset.split).values())
    torch.manual_seed(seed)

    start, elapsed = time.perf_counter(), []
    model = GCN(features.shape[1], 128, 2, len(dataset.class_names), dropout=0.5, cached=True)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)
    best_val = accuracy = 0.0
    for _ in range(epochs):
        model.train()
        optimizer.zero_grad()
        cross_entropy(model(features, edge_index)[train], labels[train]).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            correct = (model(features, edge_index).argmax(1) == labels).float()
        if (score := correct[val].mean().item()) > best_val:
            best_val, accuracy = score, correct[test].mean().item()
        elapsed.append(time.perf_counter() - start)
    return elapsed, accuracy
