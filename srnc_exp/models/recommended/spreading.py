"""The one member that reads no feature: the training labels, spread along the edges."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from srnc_exp.models.doubt import STANDARD_ERRORS
from srnc_exp.models.recommended.committee import Committee, Member
from srnc_exp.models.recommended.heads import Head
from srnc_exp.models.recommended.pooling import Pool
from srnc_exp.models.recommended.views import LABELS
from srnc_exp.numerics.diffusion import affordable_steps, normalised, page_rank
from srnc_exp.task import Graph

_RESTART, _HOPS = 0.1, 30  # the usual settings of label spreading (Zhou et al., 2004)


def spread(edges: sp.csr_array, start: np.ndarray) -> np.ndarray:
    return page_rank(normalised(edges), start, _RESTART, affordable_steps(edges, _HOPS))


class Seeds(NamedTuple):
    rows: np.ndarray  # of the dataset, sorted
    targets: np.ndarray  # one-hot

    def spread(self, graph: Graph) -> np.ndarray:
        """Each node's logits. They are equal where no label reaches."""
        start = np.zeros((len(graph), self.targets.shape[1]), np.float32)
        is_seed = np.isin(graph.rows, self.rows)
        start[is_seed] = self.targets[self.rows.searchsorted(graph.rows[is_seed])]
        return np.log(spread(graph.edges, start) + 1e-9)

    def without(self, rows: np.ndarray) -> "Seeds":
        kept = ~np.isin(self.rows, rows)
        return Seeds(self.rows[kept], self.targets[kept])


def with_spread_labels(
    committee: Committee, pool: Pool, vote: Callable[[], Pool], seeds: Seeds, graph: Graph
) -> Pool:
    """A new `vote` with this member, if that is plainly better than the `pool`.

    Held-out labels that lie beside the training labels flatter it, so a tie is not enough.
    """
    sample, size = committee.sample, len(committee.members)
    before = _is_right(committee, pool)
    head = Head(committee.one_hot, np.zeros(len(committee.one_hot), np.float32), committee.one_hot)
    member = Member(LABELS, [head])
    by_fold = [seeds.without(graph.rows[sample.nodes[nodes]]) for nodes in sample.held_out]
    committee.seat(member, [member.opinion(own.spread(graph)[sample.nodes]) for own in by_fold])
    gains = _is_right(committee, widened := vote()).astype(int) - before
    if gains.sum() > STANDARD_ERRORS * np.sqrt(np.abs(gains).sum()):
        return widened
    committee.dismiss(keep=size)
    return pool


def _is_right(committee: Committee, pool: Pool) -> np.ndarray:
    held_out, labels, *_ = committee.evidence()
    opinions = held_out[: len(pool.weights), :, : len(pool.offsets)]
    return pool.logits(opinions).argmax(axis=1) == labels
