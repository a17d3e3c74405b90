"""A dataset and a model that cost nothing, and that misbehave on request.

The model talks to the test through files in the folder $TINY_SIGNALS, so that no setting changes.
"""

import os
import signal
import time
from pathlib import Path
from typing import ClassVar

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.base import DatasetSource
from srnc_exp.errors import UsageError
from srnc_exp.models.base import Model
from srnc_exp.models.search_space import Choice, Uniform
from srnc_exp.store.cache import load_checkpoint, save_checkpoint
from srnc_exp.task import Dataset, Prediction, Split

ERRORS = {
    "fail": RuntimeError,
    "oom": MemoryError,
    "mistake": UsageError,
    "stop": KeyboardInterrupt,
}


class Blobs(DatasetSource):
    def __init__(self, table=None, has_graph=True, split_seed=None):
        super().__init__()
        self.table = table
        self.has_graph = has_graph

    def fetch(self):
        return [Path(self.table)] if self.table else []

    def read(self):
        labels = np.arange(90) % 3
        features = np.eye(3)[labels] + np.random.default_rng(0).normal(0, 0.4, (90, 3))
        adjacency = sp.csr_array(sp.eye(90, k=3) + sp.eye(90, k=-3), dtype=np.float32)
        return Dataset(
            "blobs",
            features.astype(np.float32),
            labels,
            ("a", "b", "c"),
            Split(np.arange(15), np.arange(15, 60), np.arange(60, 90)),
            adjacency if self.has_graph else None,
        )


class Centroids(Model):
    """Class means, moved by noise in each of two checkpointed episodes."""

    search_space: ClassVar = {
        "model.noise": Uniform(0.01, 2, log=True),
        "model.style": Choice(("plain", "a b", None)),
        "graph.k": Choice((2, 3)),
    }

    def __init__(self, noise, style="plain"):
        self.noise = noise
        self.style = style

    def fit(self, task):
        features, labels = task.source.features[task.train.nodes], task.train.labels
        means = np.stack([features[labels == c].mean(axis=0) for c in range(task.num_known)])
        done, means = load_checkpoint("episodes") or (0, means)
        for episode in range(done + 1, 3):
            obey_signals(runtime.current().seed, episode)
            means = means + runtime.generator(f"e{episode}").normal(0, self.noise, means.shape)
            runtime.log("episodes", episode, 2, loss=1 / episode)
            save_checkpoint("episodes", (episode, means))
        self.means_ = means

    def predict(self, graph):
        scores = np.exp(graph.features @ self.means_.T)
        return Prediction(scores / scores.sum(axis=1, keepdims=True))


def obey_signals(seed, episode):
    """Note the episode in the ledger. Before the second, do what the file `seed-N` says."""
    signals = Path(os.environ["TINY_SIGNALS"])
    order = signals / f"seed-{seed}"
    if episode == 2 and order.exists():
        action = order.read_text()
        if action == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if action in ERRORS:
            raise ERRORS[action](f"told to {action}")
        (signals / f"waiting-{seed}").write_text(str(os.getpid()))
        while order.exists():
            time.sleep(0.05)
    with (signals / "ledger").open("a") as ledger:
        ledger.write(f"{seed} {episode}\n")
