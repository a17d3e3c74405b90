"""The speed baseline: a two-layer GCN as an expert in PyTorch Geometric writes it.

The graph is normalised once, it and sparse features are kept as CSR, and Adam is fused. It has 128
hidden units, dropout 0.5, Adam (0.01, weight decay 5e-4), and validation after each epoch.
"""

import time
import warnings

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch_geometric.nn import GCN
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.utils import to_torch_csr_tensor

from srnc_exp.numerics.scaling import dense
from srnc_exp.task import Dataset

_SPARSE_BELOW = 0.05  # denser than this, CSR features are no faster


def tuned_gcn(dataset: Dataset, seed: int, epochs: int) -> tuple[float, float]:
    """CPU seconds, and the test accuracy at the best epoch."""
    assert dataset.adjacency is not None
    warnings.filterwarnings("ignore", "Sparse")
    features, labels = torch.tensor(dense(dataset.features)), torch.tensor(dataset.labels)
    edge_index = torch.tensor(np.stack(dataset.adjacency.nonzero()[::-1]), dtype=torch.long)
    train, val, test = map(torch.tensor, vars(dataset.split).values())
    torch.manual_seed(seed)

    start = time.process_time()
    graph = to_torch_csr_tensor(*gcn_norm(edge_index, num_nodes=len(labels)))
    if features.count_nonzero() < _SPARSE_BELOW * features.numel():
        features = features.to_sparse_csr()
    model = GCN(features.shape[1], 128, 2, len(dataset.class_names), dropout=0.5, normalize=False)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4, fused=True)
    best_val = accuracy = 0.0
    for _ in range(epochs):
        model.train()
        optimizer.zero_grad()
        cross_entropy(model(features, graph)[train], labels[train]).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            correct = (model(features, graph).argmax(1) == labels).float()
        if (score := correct[val].mean().item()) > best_val:
            best_val, accuracy = score, correct[test].mean().item()
    return time.process_time() - start, accuracy
