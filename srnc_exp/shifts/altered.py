"""GNNSafe's other tests (Wu et al., 2023): every node of an altered copy of the graph is new."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.datasets.edges import undirected
from srnc_exp.errors import require
from srnc_exp.numerics.scaling import scale_rows
from srnc_exp.settings import require_choice
from srnc_exp.shifts.base import Case, Scenario, Shift, labelled, transductive
from srnc_exp.shifts.cross_graph import joined
from srnc_exp.shifts.detection import known_split, require_shares
from srnc_exp.shifts.open_set import unknown_name
from srnc_exp.shifts.structure import links_of
from srnc_exp.task import UNLABELLED, Dataset

_WITHIN, _BETWEEN = 1.5, 0.5  # times the graph's density


@dataclass
class Altered(Shift):
    """The model learns from the graph. The target is the graph beside its copy."""

    what: str = "structure"
    train_share: float | None = None
    val_share: float = 0.1

    def __post_init__(self) -> None:
        require_choice(("structure", "features"), "shift", what=self.what)
        require_shares(self.train_share, self.val_share)

    def apply(self, dataset: Dataset) -> Scenario:
        alter = _with_random_edges if self.what == "structure" else _with_mixed_rows
        copy, size = alter(dataset, runtime.generator("altered")), len(dataset)
        split = known_split(dataset, dataset.labels != UNLABELLED, self.train_share, self.val_share)
        task = transductive("altered", dataset, split).task

        copied = np.arange(size, 2 * size)
        both = replace(
            joined({"original": dataset, "altered": copy}),
            labels=np.r_[dataset.labels, np.full(size, task.unknown)],
            class_names=(*task.class_names, unknown_name(task.class_names)),
            split=replace(split, test=np.r_[split.test, copied]),
            drawn_split=False,
        )
        task = replace(
            task, target=both.graph(), queries=np.r_[task.queries, copied], open_set=True
        )
        case = Case("test", task, labelled(both.labels, both.split.test))
        return Scenario(both, [case], {"altered": self.what})


def _with_random_edges(dataset: Dataset, generator: np.random.Generator) -> Dataset:
    """A block model with as many blocks as classes, by node number."""
    require(
        dataset.adjacency is not None,
        f"{dataset.name} has no edges to alter. Use shift.what=features.",
    )
    size, blocks = len(dataset), min(len(dataset.class_names), len(dataset))
    num_links = links_of(dataset).nnz / 2
    # Pairs are drawn at the rate within blocks, and those between blocks are then thinned.
    ends = generator.integers(size, size=(2, generator.poisson(_WITHIN * num_links)))
    first, second = np.minimum(ends // (size // blocks), blocks - 1)
    kept = (first == second) | (generator.random(len(first)) < _BETWEEN / _WITHIN)
    return replace(dataset, adjacency=undirected(ends[0, kept], ends[1, kept], size))


def _with_mixed_rows(dataset: Dataset, generator: np.random.Generator) -> Dataset:
    """Each row mixes two random rows. A text has the start of one and the end of the other."""
    first, second = generator.integers(len(dataset), size=(2, len(dataset)))
    shares, rows, text = generator.random(len(dataset), np.float32), dataset.features, dataset.text
    mixed = scale_rows(rows[first], shares) + scale_rows(rows[second], 1 - shares)
    if text is not None:
        text = np.array(list(map(_spliced, text[first], text[second], shares)), object)
    return replace(
        dataset, features=sp.csr_array(mixed) if sp.issparse(mixed) else mixed, text=text
    )


def _spliced(first: str, second: str, share: float) -> str:
    start, end = first.split(), second.split()
    return " ".join(start[: round(share * len(start))] + end[round(share * len(end)) :])
