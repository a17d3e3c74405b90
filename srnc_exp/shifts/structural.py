"""Structural shift (Bazhenov et al., 2023): learn at one end of the graph, test at the other."""

from dataclasses import dataclass, replace

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.settings import require_choice
from srnc_exp.shifts.base import Scenario, Shift, bands, transductive
from srnc_exp.shifts.structure import PROPERTIES, links_of
from srnc_exp.task import UNLABELLED, Dataset, Split

# Where training, validation, the upper half, and the shifted validation set end.
_ENDS = (0.3, 0.4, 0.5, 0.6)


@dataclass
class Structural(Shift):
    by: str = "locality"
    shifted_validation: bool = False

    def __post_init__(self) -> None:
        require_choice(PROPERTIES, "shift", by=self.by)

    def apply(self, dataset: Dataset) -> Scenario:
        generator, labels = runtime.generator("structural"), dataset.labels
        values = PROPERTIES[self.by](links_of(dataset))
        nodes = generator.permutation(np.flatnonzero(labels != UNLABELLED))
        require(
            len(np.unique(values[nodes])) > 1,
            f"All labelled nodes of {dataset.name} have the same {self.by}. Use another shift.by.",
        )
        nodes = nodes[np.argsort(-values[nodes], kind="stable")]
        ends = [round(share * len(nodes)) for share in _ENDS]
        upper = generator.permutation(nodes[: ends[2]])
        # One node of each class goes first, so that chance leaves no class of this half untrained.
        firsts = np.unique(labels[upper], return_index=True)[1]
        nodes[: ends[2]] = np.r_[upper[firsts], np.delete(upper, firsts)]
        train, val, _, shifted_val, test = map(np.sort, np.split(nodes, ends))

        split = Split(train, shifted_val if self.shifted_validation else val, test)
        dataset = replace(dataset, split=split, ogb_name=None, drawn_split=False)
        case = transductive("structural", dataset, split, environments=bands(-values[train]))
        return Scenario(dataset, [case])
