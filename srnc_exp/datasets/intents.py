"""Short requests and their intents, with no graph, in the splits of the TEXTOIR toolkit.

BANKING is by Casanueva et al. (2020), and CLINC by Larson et al. (2019).
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from srnc_exp.datasets.base import CachedSource, NamedSource
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import first_of_each_class
from srnc_exp.errors import require
from srnc_exp.task import Dataset, Split

_FOLDERS = {"banking": "banking", "clinc": "clinc", "clinc_oos": "oos"}


class Intents(NamedSource, CachedSource):
    has_graph = False
    names = _FOLDERS

    def files(self) -> list[RemoteFile]:
        folder = _FOLDERS[self.name]
        return [pinned(f"intents/{folder}/{part}.tsv") for part in ("train", "dev", "test")]

    def parse(self, paths: list[Path]) -> Dataset:
        import pandas as pd

        parts = [pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False) for path in paths]
        rows = pd.concat(parts)
        names, labels = np.unique(rows["label"].to_numpy(object), return_inverse=True)
        ends = np.cumsum([len(part) for part in parts])
        return Dataset(
            self.name,
            np.zeros((len(rows), 0), np.float32),
            labels,
            tuple(names),
            Split(*np.split(np.arange(len(rows)), ends[:-1])),
            text=rows["text"].to_numpy(object),
            fixed_classes=False,  # clinc_oos has its class `oos` among the test rows alone
        )

    def load(self) -> Dataset:
        """The published validation and test rows stay, whichever training rows keep a label."""
        dataset = self.read()
        if self.labels_per_class is None:
            require(
                self.split_seed is None,
                f"{self.name} has one split. dataset.split_seed only draws the training rows of "
                "dataset.labels_per_class, so set that too.",
            )
            return dataset
        order = np.random.default_rng(self.split_seed or 0).permutation(dataset.split.train)
        counts = np.full(len(dataset.class_names), self.labels_per_class)
        train = first_of_each_class(dataset.labels, order, counts)
        return replace(dataset, split=replace(dataset.split, train=train))
