"""Members are trained on each fold, pooled on what the folds held out, and teach the next ones."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from srnc_exp.models.recommended.heads import Head
from srnc_exp.models.recommended.pooling import Evidence, Pool, fit_pool
from srnc_exp.models.recommended.probabilities import label_shift, softmax
from srnc_exp.models.recommended.sample import Sample
from srnc_exp.models.recommended.views import View

_FLOOR = 0.05  # spread over the classes, so that no member has a veto
_MOST_CROWD = 2000  # nodes that a pool is fitted to; a bound on cost


class Member(NamedTuple):
    view: View
    heads: list[Head]  # averaged

    def opinion(self, points: np.ndarray) -> np.ndarray:
        count = np.float32(len(self.heads))
        mean = sum(head.probabilities(points) for head in self.heads) / count
        return np.log(mean + _FLOOR / self.heads[0].classes.shape[1])


class Lesson(NamedTuple):
    """What one member is trained on."""

    points: np.ndarray  # the sample in the member's view
    labelled: np.ndarray
    targets: np.ndarray  # one-hot, for the labelled nodes
    beliefs: np.ndarray  # the pool's probabilities so far, for the whole sample
    shares: np.ndarray | None  # of the classes in the crowd, as far as known


class Committee:
    def __init__(
        self,
        sample: Sample,
        points: Callable[[View], np.ndarray],
        num_classes: int,
        weigh: bool,
        match_shares: bool,
        shift_steps: int,
    ) -> None:
        self.sample, self.points = sample, points
        self.weigh, self.match_shares, self.shift_steps = weigh, match_shares, shift_steps
        self.one_hot = np.eye(num_classes, dtype=np.float32)
        uniform = np.full((len(sample.nodes), num_classes), 1 / num_classes, np.float32)
        self.beliefs = [uniform] * len(sample.folds)
        self.shares: np.ndarray | None = None
        self.dismiss()

    def dismiss(self, keep: int = 0) -> None:
        """Drop all but the first `keep` members. What the pool believes stays."""
        self.members: list[Member] = self.members[:keep] if keep else []  # of the first fold
        self.opinions: list[list[np.ndarray]] = self.opinions[:keep] if keep else []  # by fold

    def recruit(self, views: Sequence[View], train: Callable[[Lesson], list[Head]]) -> None:
        for view in views:
            points, members = self.points(view), []
            for fold, beliefs in zip(self.sample.folds, self.beliefs, strict=True):
                targets = self.one_hot[self.sample.labels[fold.train]]
                lesson = Lesson(points, fold.train, targets, beliefs, self.shares)
                members.append(Member(view, train(lesson)))
            self.seat(members[0], [member.opinion(points) for member in members])

    def seat(self, member: Member, opinions: list[np.ndarray]) -> None:
        self.members.append(member)
        self.opinions.append(opinions)

    def evidence(self) -> Evidence:
        held_out, crowds = self.sample.held_out, self.sample.crowds(_MOST_CROWD)
        labels = self.sample.labels[np.concatenate(held_out)]
        return Evidence(self._on(held_out), labels, self._on(crowds), self.sample.num_screened)

    def vote(self) -> Pool:
        """Pool the members, and update the beliefs and class shares that later ones learn from."""
        evidence = self.evidence()
        pool = self._pooled(evidence)
        if not evidence.num_screened:
            before, after = (pool.probabilities(o) for o in (evidence.held_out, evidence.crowd))
            pool = Pool(pool.weights, pool.offsets + label_shift(before, after, self.shift_steps))
        self.beliefs = list(map(softmax, self.logits(pool)))
        if self.match_shares:
            self.shares = self.beliefs[0][self.sample.crowd].mean(axis=0) + 1e-3
            self.shares /= self.shares.sum()
        return pool

    def vote_among_known(self) -> Pool:
        """A pool for the question which known class a node has, if it has one."""
        held_out, labels, crowd, _ = self.evidence()
        known = labels < held_out.shape[2] - 1
        return self._pooled(Evidence(held_out[:, known, :-1], labels[known], crowd[..., :-1], 0))

    def logits(self, pool: Pool) -> list[np.ndarray]:
        """Of the whole sample, by fold. The pool may cover only the first members and classes."""
        return [
            sum(w * o[:, : len(pool.offsets)] for w, o in zip(pool.weights, opinions, strict=False))
            + pool.offsets
            for opinions in zip(*self.opinions, strict=True)
        ]

    def _pooled(self, evidence: Evidence) -> Pool:
        if self.weigh:
            return fit_pool(evidence)
        held_out, crowd = (o.mean(axis=0)[None] for o in (evidence.held_out, evidence.crowd))
        pool = fit_pool(evidence._replace(held_out=held_out, crowd=crowd))
        return Pool(pool.weights.repeat(len(self.members)) / len(self.members), pool.offsets)

    def _on(self, nodes: list[np.ndarray]) -> np.ndarray:
        """Each member's opinion of each fold's `nodes`, as trained on that fold."""
        return np.stack(
            [
                np.vstack([opinion[own] for opinion, own in zip(by_fold, nodes, strict=True)])
                for by_fold in self.opinions
            ]
        )
