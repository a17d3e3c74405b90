"""Graphs whose edges mostly join unlike classes, in the files of Platonov et al. (2023)."""

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import NamedSource, reading
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import numbered_split
from srnc_exp.task import Dataset

_FILES = {"actor": "actor", "chameleon": "chameleon_filtered", "wisconsin": "wisconsin"}


class Heterophilous(NamedSource):
    has_numbered_splits = True
    names = _FILES

    def files(self) -> list[RemoteFile]:
        return [pinned(f"heterophilous/{_FILES[self.name]}.npz")]

    def read(self) -> Dataset:
        (path,) = self.fetch()
        with reading(path.parent), np.load(path) as arrays:
            labels, (senders, receivers) = arrays["node_labels"], arrays["edges"].T
            masks = [arrays[f"{name}_masks"].T for name in ("train", "val", "test")]
            return Dataset(
                self.name,
                sp.csr_array(arrays["node_features"], dtype=np.float32),
                labels,
                tuple(str(label) for label in range(labels.max() + 1)),
                numbered_split(masks, None if self.labels_per_class else self.split_seed),
                undirected(senders, receivers, len(labels)),
            )
