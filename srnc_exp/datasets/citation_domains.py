"""Three ArnetMiner citation graphs with one vocabulary and one label space (Shen et al., 2020)."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import CachedSource, NamedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import draw_split
from srnc_exp.task import UNLABELLED, Dataset


class CitationDomain(NamedSource, CachedSource):
    names = ("acmv9", "citationv1", "dblpv7")

    def files(self) -> list[RemoteFile]:
        return [pinned(f"citation_domains/{self.name}.mat")]

    def parse(self, paths: list[Path]) -> Dataset:
        from scipy.io import loadmat

        content = loadmat(paths[0])
        topics = content["group"]
        # A paper with two topics has no one right answer. It stays in the graph, unlabelled.
        labels = np.where(topics.sum(axis=1) == 1, topics.argmax(axis=1), UNLABELLED)
        senders, receivers = content["network"].nonzero()
        return Dataset(
            self.name,
            sp.csr_array(content["attrb"]).astype(np.float32),
            labels,
            tuple(str(label) for label in range(topics.shape[1])),
            draw_split(labels),
            undirected(senders, receivers, len(labels)),
        )
