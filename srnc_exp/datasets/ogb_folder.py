"""A node dataset of the Open Graph Benchmark (Hu et al., 2020), from the raw files of its folder.

OGB's dataset classes ask questions on standard input and reopen a pickled cache, so they are
not used.
"""

from pathlib import Path
from typing import ClassVar

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import CachedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, content_digest
from srnc_exp.store.storage import digest
from srnc_exp.task import Dataset, Split

ARCHIVES = "http://snap.stanford.edu/ogb/data/nodeproppred"
STAND_IN_MARK = "STAND_IN"
_ROWS_AT_ONCE = 200_000


class OgbSource(CachedSource):
    name: ClassVar[str]  # what follows "ogbn-"
    split_by: ClassVar[str]

    def files(self) -> list[RemoteFile]:
        url = f"{ARCHIVES}/{self.name}.zip"
        return [RemoteFile(f"ogbn_{self.name}", url, zipped_folder=self.name)]

    def fingerprint(self) -> str:
        (root,) = self.fetch()
        # Not the whole folder: OGB's own loaders keep their caches in it.
        parts = [root / part for part in ("raw", "split", "mapping", STAND_IN_MARK)]
        return digest([part.exists() and content_digest(part) for part in parts])

    def parse_graph(self, root: Path, class_names: tuple[str, ...]) -> Dataset:
        labels = read_numbers(root, "raw/node-label").ravel()
        senders, receivers = read_numbers(root, "raw/edge", np.int32).T
        edges = undirected(senders, receivers, len(labels))
        sets = (
            np.sort(read_numbers(root, f"split/{self.split_by}/{name}").ravel())
            for name in ("train", "valid", "test")
        )
        return Dataset(
            f"ogbn_{self.name}",
            read_numbers(root, "raw/node-feat", np.float32),
            labels,
            class_names,
            Split(*sets),
            edges,
            standardize=True,
            caveat="stand-in with made-up features" if (root / STAND_IN_MARK).exists() else None,
            ogb_name=f"ogbn-{self.name}",
        )


def read_numbers(root: Path, name: str, dtype: type = np.int64) -> np.ndarray:
    import pandas as pd

    path, parts = root / f"{name}.csv.gz", []
    with path.open("rb") as file:
        for part in pd.read_csv(
            file, header=None, dtype=dtype, compression="gzip", chunksize=_ROWS_AT_ONCE
        ):
            parts.append(np.array(part, order="C"))
            runtime.progress(f"bytes of {path.name}", file.tell(), path.stat().st_size)
    return np.concatenate(parts)


def read_categories(root: Path, name: str) -> list[str]:
    """The names in a file of `mapping/`, by label. A missing one is empty."""
    import pandas as pd

    table = pd.read_csv(root / f"mapping/{name}.csv.gz", dtype=str, keep_default_na=False)
    return table.iloc[:, 1].tolist()
