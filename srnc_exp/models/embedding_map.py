"""A t-SNE map of hidden features, stored with the run so that a report only has to draw it."""

import numpy as np
from torch import Tensor

from srnc_exp import runtime

_MOST_NODES = 1000


def keep_map(name: str, embeddings: Tensor, rows: np.ndarray) -> None:
    """Keep the map of a fixed sample of the nodes, which are the dataset's `rows`."""
    from sklearn.manifold import TSNE

    nodes = np.sort(np.random.default_rng(0).permutation(len(rows))[:_MOST_NODES])
    tsne = TSNE(
        perplexity=min(30, (len(nodes) - 1) / 3), max_iter=500, init="random", random_state=0
    )
    points = tsne.fit_transform(embeddings.detach().cpu().numpy()[nodes])
    runtime.keep(f"map of {name}", {"rows": rows[nodes], "points": points})
