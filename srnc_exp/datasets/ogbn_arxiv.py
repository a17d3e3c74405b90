"""ogbn-arxiv (Hu et al., 2020), from the raw files of OGB's own folder.

OGB's dataset classes ask questions on standard input and reopen a pickled cache, so they are
not used.
"""

from pathlib import Path

import numpy as np

from srnc_exp.datasets.base import CachedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, content_digest
from srnc_exp.store.storage import digest
from srnc_exp.task import Dataset, Split

URL = "http://snap.stanford.edu/ogb/data/nodeproppred/arxiv.zip"
STAND_IN_MARK = "STAND_IN"


class OgbnArxiv(CachedSource):
    def files(self) -> list[RemoteFile]:
        return [RemoteFile("ogbn_arxiv", URL, zipped_folder="arxiv")]

    def fingerprint(self) -> str:
        (root,) = self.fetch()
        # Not the whole folder: OGB's own loaders keep their caches in it.
        parts = [root / part for part in ("raw", "split", "mapping", STAND_IN_MARK)]
        return digest([part.exists() and content_digest(part) for part in parts])

    def parse(self, paths: list[Path]) -> Dataset:
        import pandas as pd

        (root,) = paths

        def read(name: str, dtype: type = np.int64) -> np.ndarray:
            table = pd.read_csv(root / f"{name}.csv.gz", header=None, dtype=dtype)
            return np.array(table, order="C")

        labels, links = read("raw/node-label").ravel(), read("raw/edge")
        categories = read("mapping/labelidx2arxivcategeory", str)[1:, 1]
        sets = (np.sort(read(f"split/time/{name}").ravel()) for name in ("train", "valid", "test"))
        return Dataset(
            "ogbn_arxiv",
            read("raw/node-feat", np.float32),
            labels,
            tuple(f"cs.{category.split()[-1].upper()}" for category in categories),
            Split(*sets),
            undirected(links[:, 0], links[:, 1], len(labels)),
            time=read("raw/node_year").ravel(),
            standardize=True,
            caveat="stand-in with made-up features" if (root / STAND_IN_MARK).exists() else None,
            ogb_name="ogbn-arxiv",
        )
