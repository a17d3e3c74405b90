"""Biased labels (Zhu et al., 2021): each class is labelled in one neighbourhood only."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from srnc_exp import runtime
from srnc_exp.datasets.base import reading
from srnc_exp.datasets.files import content_digest, locate, pinned
from srnc_exp.datasets.planetoid import NAMES, unpickle
from srnc_exp.errors import require
from srnc_exp.numerics.diffusion import normalised, page_rank
from srnc_exp.settings import given, require_choice, require_count
from srnc_exp.shifts.base import Scenario, Shift, bands, transductive
from srnc_exp.shifts.structure import links_of
from srnc_exp.task import UNLABELLED, Dataset, Split

_TELEPORT, _STEPS = 0.1, 30


@dataclass
class BiasedLabels(Shift):
    label_sets: str | None = None
    labels_per_class: int | None = None
    test_all: bool = False

    def __post_init__(self) -> None:
        require_choice(NAMES, "shift", **given(label_sets=self.label_sets))
        require_count(1, "shift", **given(labels_per_class=self.labels_per_class))

    def fetch(self) -> list[Path]:
        if self.label_sets is None or self.labels_per_class is not None:
            return []
        return [locate(pinned(f"biased_training/localized_seeds_{self.label_sets}.p"))]

    def fingerprint(self) -> str | None:
        return next(map(content_digest, self.fetch()), None)

    def apply(self, dataset: Dataset) -> Scenario:
        files, labels = self.fetch(), dataset.labels
        nodes = self._released(files[0], dataset) if files else self._drawn(dataset)
        ranks = np.empty(len(nodes))
        for label in np.unique(labels[nodes]):  # a class's nodes come nearest first
            own = labels[nodes] == label
            ranks[own] = np.arange(own.sum()) / own.sum()

        tested = np.arange(len(dataset)) if self.test_all else dataset.split.test
        split = Split(np.sort(nodes), nodes[:0], np.setdiff1d(tested, nodes))
        dataset = replace(dataset, split=split, ogb_name=None, drawn_split=False)
        environments = bands(ranks[np.argsort(nodes)])
        case = transductive("biased_labels", dataset, split, environments=environments)
        return Scenario(dataset, [case])

    def _released(self, path: Path, dataset: Dataset) -> np.ndarray:
        require(
            dataset.name == self.label_sets,
            f"The label sets of {self.label_sets} do not fit {dataset.name}. "
            "Use shift.label_sets=null.",
        )
        with reading(path.parent):
            sets = unpickle(path)
        return np.array(sets[runtime.current().seed % len(sets)])

    def _drawn(self, dataset: Dataset) -> np.ndarray:
        """For each class, a random node and those nearest to it by personalised PageRank."""
        generator, labels = runtime.generator("biased labels"), dataset.labels
        pool = np.setdiff1d(np.flatnonzero(labels != UNLABELLED), dataset.split.test)
        pool, step = generator.permutation(pool), normalised(links_of(dataset))
        chosen = [pool[:0]]
        for label in np.unique(labels[pool]):
            members, start = pool[labels[pool] == label], np.zeros(len(dataset), np.float32)
            start[members[0]] = 1
            nearness = page_rank(step, start, _TELEPORT, _STEPS) + start
            nearest = np.argsort(-nearness[members], kind="stable")
            chosen.append(members[nearest[: self.labels_per_class or 20]])
        return np.concatenate(chosen)
