"""ACM and DBLP as Wang et al. (2019) prepared them for HAN, with a drawn split."""

import zipfile
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import CachedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import draw_split
from srnc_exp.task import Dataset


class Acm(CachedSource):
    def files(self) -> list[RemoteFile]:
        return [pinned("acm/ACM3025.mat")]

    def parse(self, paths: list[Path]) -> Dataset:
        from scipy.io import loadmat

        arrays = loadmat(paths[0], variable_names=("feature", "label", "PAP"))
        return _dataset("acm", arrays["feature"], arrays["label"].argmax(axis=1), arrays["PAP"])


class Dblp(CachedSource):
    def files(self) -> list[RemoteFile]:
        return [pinned("dblp/dblp.zip")]

    def parse(self, paths: list[Path]) -> Dataset:
        with zipfile.ZipFile(paths[0]) as archive:
            parts = [np.load(archive.open(f"dblp_{part}.npy")) for part in ("feat", "label", "adj")]
        return _dataset("dblp", *parts)


def _dataset(name: str, features: np.ndarray, labels: np.ndarray, links: np.ndarray) -> Dataset:
    labels = labels.astype(np.int64)
    senders, receivers = links.nonzero()
    return Dataset(
        name,
        sp.csr_array(features, dtype=np.float32),
        labels,
        tuple(str(label) for label in range(labels.max() + 1)),
        draw_split(labels),
        undirected(senders, receivers, len(labels)),
    )
