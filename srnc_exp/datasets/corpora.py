"""20 Newsgroups, MR and Ohsumed as Yao et al. (2019) cleaned them: word counts, with no graph."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from srnc_exp.datasets.base import CachedSource, NamedSource
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.settings import require_share
from srnc_exp.task import Dataset, Split

_VAL_SHARE = 0.1


class Corpus(NamedSource, CachedSource):
    """The corpus's own test documents test. Of the others a tenth validate, and a few train."""

    has_graph = False
    names = ("20ng", "mr", "ohsumed")

    def __init__(
        self,
        name: str,
        label_share: float = 0.05,
        split_seed: int | None = None,
        labels_per_class: int | None = None,
    ) -> None:
        super().__init__(name, split_seed, labels_per_class)
        require_share("dataset", label_share=label_share)
        self.label_share = label_share

    def files(self) -> list[RemoteFile]:
        return [pinned(f"text/{self.name}.txt"), pinned(f"text/{self.name}.clean.txt")]

    def parse(self, paths: list[Path]) -> Dataset:
        from sklearn.feature_extraction.text import CountVectorizer

        index, documents = map(_lines, paths)
        _, sets, classes = zip(*(line.strip().split("\t") for line in index), strict=True)
        if len(documents) != len(index):
            raise ValueError(f"{len(documents):,} documents for {len(index):,} labels")
        names, labels = np.unique(classes, return_inverse=True)
        counts = CountVectorizer(analyzer=str.split, dtype=np.float32).fit_transform(documents)
        is_test = np.array(["test" in name for name in sets])
        split = Split(np.flatnonzero(~is_test), np.arange(0), np.flatnonzero(is_test))
        return Dataset(self.name, sp.csr_array(counts), labels, tuple(names.tolist()), split)

    def load(self) -> Dataset:
        dataset = self.read()
        pool, labels = dataset.split.train, dataset.labels
        order = np.random.default_rng(self.split_seed or 0).permutation(pool)
        val, rest = np.split(order, [round(_VAL_SHARE * len(pool))])
        train = [
            rest[labels[rest] == label][
                : self.labels_per_class or max(1, round(self.label_share * size))
            ]
            for label, size in enumerate(np.bincount(labels[pool]))
        ]
        split = Split(np.sort(np.concatenate(train)), np.sort(val), dataset.split.test)
        return replace(dataset, split=split)


def _lines(path: Path) -> list[str]:
    # Not splitlines: Latin-1 has other line breaks, which these files use inside documents.
    return path.read_bytes().decode("latin-1").removesuffix("\n").split("\n")
