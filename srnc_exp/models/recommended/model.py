"""The recommended model. docs/recommended.md explains it and measures each part."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import ClassVar

import numpy as np
from scipy.special import expit

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.models.recommended import checks
from srnc_exp.models.recommended.committee import Committee, Lesson, Member
from srnc_exp.models.recommended.communities import with_communities
from srnc_exp.models.recommended.detector import Detector
from srnc_exp.models.recommended.flags import Judged
from srnc_exp.models.recommended.heads import Head, student_head, supervised_head, word_head
from srnc_exp.models.recommended.mixture import mixture_heads
from srnc_exp.models.recommended.new_classes import Groups, grouping_view
from srnc_exp.models.recommended.pooling import Pool
from srnc_exp.models.recommended.probabilities import odds_of_unknown, softmax
from srnc_exp.models.recommended.sample import Sample, draw_sample, joint_graph
from srnc_exp.models.recommended.spreading import Seeds, with_spread_labels
from srnc_exp.models.recommended.transfer import for_another_graph
from srnc_exp.models.recommended.views import FAR, LABELS, WORDS, View, Views, alone, blocks
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.settings import given, require_count
from srnc_exp.task import UNLABELLED, Graph, Labelled, Prediction, Task

MIXTURE_VIEWS = (
    View("own", 16),
    View("similar", 64, 0.4),
    View("deep", 16),
    View("deep", 64, 0.4),
    View("both", 64, 0.4),
)
STUDENT_VIEWS = (
    View("own"),
    View("similar"),
    View("similar_deep", 64, 0.5),
    View("two_hops"),
    View("deep"),
    View("both"),
)
SUPERVISED_VIEWS = (View("own", 8), View("own", 24), View("linked"), *STUDENT_VIEWS)
NEARNESS_VIEWS = (View("own"), View("similar"), View("deep"))
_UNKNOWN_UNSEEN = 0.3  # the chance of unknown from a head that knows only the known classes
_LIMITS = {"width": (2, 2048), "self_training": (0, 20), "label_shift_steps": (0, 1000)}


@dataclass(eq=False)
class Recommended(Model):
    """This project's own method, from no paper: a committee of linear classifiers on diffusions.

    Each member m reads one view of the nodes. Weights w ≥ 0 and offsets b, fitted to held-out
    labels, pool them. Under open-set shift a score s of novelty gets a conformal p-value from the
    held-out nodes i of known classes:

        P(y | x) ∝ exp(b_y + Σ_m w_m log P_m(y | x))
        p(x) = (1 + #{i : s(i) ≥ s(x)}) / (1 + #{i}),  with counts weighted by class

    Args:
        width: The embedding's columns.
        edge_views: Whether to diffuse along the graph's edges.
        similarity_views: Whether to diffuse over nearest neighbours in the embedding.
        weigh_views: Whether w is fitted, or equal.
        match_shares: Whether pseudo-labels hold each class to its estimated share.
        self_training: Rounds in which new members learn the pool's beliefs.
        label_shift_steps: Steps of EM that move b towards the target's class shares.
        false_alarms: The share of known-class nodes that may be flagged: p(x) at most this.
        false_discoveries: The share of flags that may be wrong, by Benjamini and Hochberg's rule.
        num_new_classes: How many groups to form. None estimates it.
    """

    adapts: ClassVar[bool] = True
    refits: ClassVar[bool] = True
    search_space: ClassVar[SearchSpace] = {
        "model.width": Choice((64, 128, 256, 512)),
        "model.self_training": Choice((0, 1, 2, 3)),
        "model.match_shares": Choice((True, False)),
    }

    width: int = 256
    edge_views: bool = True
    similarity_views: bool = True
    weigh_views: bool = True
    match_shares: bool = True
    self_training: int = 2
    label_shift_steps: int = 1
    false_alarms: float | None = None
    false_discoveries: float | None = None
    num_new_classes: int | None = None

    def __post_init__(self) -> None:
        for name, (low, high) in _LIMITS.items():
            value = getattr(self, name)
            require(
                isinstance(value, int) and low <= value <= high,
                f"model.{name} must be a whole number from {low} to {high}, not {value!r}.",
            )
        for name in ("false_alarms", "false_discoveries"):
            value = getattr(self, name)
            require(
                value is None or (isinstance(value, int | float) and 0 <= value < 1),
                f"model.{name} must be null or from 0 to below 1, not {value!r}.",
            )
        require_count(1, "model", **given(num_new_classes=self.num_new_classes))

    @property
    def adjustable(self) -> tuple[str, ...]:
        return ("false_alarms", "false_discoveries") if self._detects else ()

    @property
    def _detects(self) -> bool:
        return hasattr(self, "known_pool_")

    def build(self) -> None:
        self.views_ = Views(self.width, self.edge_views, self.similarity_views)
        self.detector_, self.groups_ = Detector(), Groups()
        self._seen: dict[Graph, dict[str, np.ndarray]] = {}

    def fit(self, task: Task) -> None:
        self.build()
        self.seeds_: Seeds | None = None
        graph, rng = joint_graph(task), runtime.generator("committee")
        sample = draw_sample(task, graph, rng)
        self._seen[graph] = self.views_.fit(
            graph, sample.train, runtime.generator("views"), len(graph) - len(task.target)
        )
        coordinates = self._locator(graph)(sample.nodes)
        committee = Committee(
            sample,
            partial(self.views_.points, coordinates),
            task.num_outputs,
            self.weigh_views,
            self.match_shares,
            self.label_shift_steps,
        )
        searching = task.num_trained < task.num_outputs
        if searching:
            self._search(committee, task.num_known, rng)
        # With no unknown label to check it, the pool would take these heads' doubt for novelty.
        supervised_first = not searching or task.validates_unknown
        if supervised_first:
            self._supervise(committee, searching)
        pools = [self._self_train(committee, steps=2 if searching else 4)]
        if not supervised_first:
            self._supervise(committee, searching)
        if task.open_set:
            pools.append(committee.vote_among_known())
        if self.views_.available([FAR]):
            if not task.open_set:
                committee, pools[0] = for_another_graph(committee, pools[0], self.views_)
        elif self.views_.reads_edges:
            pools[-1] = self._follow_edges(task, graph, committee, pools[-1], rng)

        size = len(committee.members)
        weights = np.stack([np.pad(pool.weights, (0, size - len(pool.weights))) for pool in pools])
        used = np.flatnonzero(weights.any(axis=0))
        self.members_ = [committee.members[number] for number in used]
        self.pool_ = Pool(weights[0, used], pools[0].offsets)
        trust = dict.fromkeys(self._seen[graph] or coordinates, 0.0)
        for member, weight in zip(committee.members, weights.mean(axis=0), strict=True):
            trust[member.view.diffusion] += float(weight)
        runtime.note("view_weights", {name: round(weight, 3) for name, weight in trust.items()})
        if not task.open_set:
            return

        self.known_pool_ = Pool(weights[1, used], pools[1].offsets)
        self.class_names_ = list(task.class_names)
        odds = list(map(odds_of_unknown, committee.logits(pools[0])))
        classes = list(map(softmax, committee.logits(pools[1])))
        views = self._nearness_views(coordinates)
        by_fold = self.detector_.fit(sample, views, odds, classes, rng)
        crowd, calibration = by_fold[0].of(sample.crowd), self.detector_.calibration_
        if not task.validates_unknown:  # else labels of new nodes vouch for the flags
            lengths = (graph.features[sample.nodes] != 0).sum(axis=1)
            doubt = checks.doubt_about_flags(sample, by_fold, calibration, views, lengths)
            calibration.distrust(crowd, doubt)
        checks.warn_of_weak_flags(calibration, crowd, self._flags(crowd), self.false_discoveries)
        self.group_view_ = grouping_view(trust, task.num_known)
        self._group(sample, self.views_.points(coordinates, self.group_view_), by_fold[0], rng)

    def predict(self, graph: Graph) -> Prediction:
        """A known node's cluster is its class; the groups of unknown nodes are numbered after."""
        return self.predict_nodes(graph, slice(None))

    def predict_nodes(self, graph: Graph, nodes: np.ndarray | slice) -> Prediction:
        locate, chosen = self._locator(graph), np.arange(len(graph))[nodes]
        parts = (locate(chosen[rows]) for rows in blocks("predict", len(chosen)))
        if not self._detects:
            pooled = [softmax(self._logits(part, self.pool_)[0]) for part in parts]
            return Prediction(np.ascontiguousarray(np.concatenate(pooled)))
        judged = zip(*map(self._by_detector, parts), strict=True)
        probabilities, clusters, decisions, scores = map(np.concatenate, judged)
        details = self.groups_.details(self.class_names_)
        return Prediction(
            probabilities, clusters, decisions, unknown_score=scores, cluster_details=details
        )

    def _follow_edges(
        self, task: Task, graph: Graph, committee: Committee, pool: Pool, rng: np.random.Generator
    ) -> Pool:
        """The pool, with the members that read the edges themselves."""
        rows, first = np.unique(task.source.rows[task.train.nodes], return_index=True)
        seeds = Seeds(rows, committee.one_hot[task.train.labels[first]])
        vote = committee.vote_among_known if task.open_set else committee.vote
        pool = with_spread_labels(committee, pool, vote, seeds, graph)
        if committee.members[-1].view == LABELS:
            self.seeds_ = seeds
            self._seen[graph]["labels"] = seeds.spread(graph)
        if task.open_set:
            return pool
        return with_communities(committee, pool, graph.edges, partial(self._points, graph), rng)

    def _locator(self, graph: Graph) -> Callable[[np.ndarray], dict[str, np.ndarray]]:
        """What gives nodes' coordinates. Only edges call for holding those of the whole graph."""
        if seen := self._seen.get(graph):
            return partial(_rows, seen)
        if self.views_.reads_edges:
            spread = {"labels": Seeds(*self.seeds_).spread(graph)} if self.seeds_ else {}
            return partial(_rows, self.views_.transform(graph) | spread)
        return lambda nodes: self.views_.transform(alone(graph, nodes))

    def _points(self, graph: Graph, nodes: np.ndarray, view: View) -> np.ndarray:
        diffused = {view.diffusion: self._seen[graph][view.diffusion]}
        return self.views_.points(_rows(diffused, nodes), view)

    def _by_detector(self, coordinates: dict[str, np.ndarray]) -> tuple[np.ndarray, ...]:
        """Probabilities, clusters, decisions and scores of novelty."""
        judged = self._judged(coordinates)
        flagged, chances, classes = self._flags(judged), expit(judged.odds)[:, None], judged.classes
        decisions = np.where(flagged, classes.shape[1], classes.argmax(axis=1))
        points = self.views_.points(coordinates, View(*self.group_view_))
        probabilities = np.ascontiguousarray(np.c_[(1 - chances) * classes, chances], np.float32)
        clusters = decisions + flagged * self.groups_.assign(points)
        return probabilities, clusters, decisions, judged.scores

    def _judged(self, coordinates: dict[str, np.ndarray]) -> Judged:
        among_all, among_known = self._logits(coordinates, self.pool_, self.known_pool_)
        views = self._nearness_views(coordinates)
        odds, by_edges = odds_of_unknown(among_all), self.seeds_ is not None
        return self.detector_.judge(views, odds, softmax(among_known), by_edges)

    def _flags(self, nodes: Judged) -> np.ndarray:
        return self.detector_.calibration_.flags(nodes, self.false_alarms, self.false_discoveries)

    def _nearness_views(self, coordinates: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        views = self.views_.available(NEARNESS_VIEWS)
        return {view.diffusion: self.views_.points(coordinates, view) for view in views}

    def _group(
        self, sample: Sample, points: np.ndarray, judged: Judged, rng: np.random.Generator
    ) -> None:
        train = sample.folds[0].train
        train = train[sample.labels[train] < len(self.class_names_)]
        flagged = self._flags(judged) & np.isin(np.arange(len(points)), sample.crowd)
        labelled = Labelled(train, sample.labels[train])
        classes = np.where(self._flags(judged), UNLABELLED, judged.classes.argmax(axis=1))
        classes[train] = labelled.labels
        self.groups_.fit(
            points, labelled, classes, flagged, expit(judged.odds), self.num_new_classes, rng
        )
        runtime.note("num_new_classes", len(self.groups_.centres_))

    def _supervise(self, committee: Committee, among_known: bool) -> None:
        def taught(lesson: Lesson) -> list[Head]:
            learn = supervised_head if isinstance(lesson.points, np.ndarray) else word_head
            if not among_known:
                return [learn(lesson.points[lesson.labelled], lesson.targets)]
            # Such a head gives every node the same odds of unknown.
            head = learn(lesson.points[lesson.labelled], lesson.targets[:, :-1])
            unknown = np.full(len(head.classes), _UNKNOWN_UNSEEN, np.float32)
            return [head._replace(classes=np.c_[(1 - _UNKNOWN_UNSEEN) * head.classes, unknown])]

        words = [WORDS] if self.views_.reads_words_ else []
        committee.recruit([*self.views_.available(SUPERVISED_VIEWS), *words], taught)

    def _search(self, committee: Committee, num_known: int, rng: np.random.Generator) -> None:
        """Mixtures find the new classes: first freely, then held to the shares that were found."""

        def mixtures(lesson: Lesson) -> list[Head]:
            return mixture_heads(lesson.points, lesson.labelled, lesson.targets, lesson.shares, rng)

        # Many classes need many axes.
        views = self.views_.available(MIXTURE_VIEWS)
        views = [view._replace(width=max(view.width or 0, 2 * num_known)) for view in views]
        committee.recruit(views, mixtures)
        if self.match_shares:
            committee.vote()
            committee.dismiss()
            committee.recruit(views, mixtures)

    def _self_train(self, committee: Committee, steps: int) -> Pool:
        """Each round's students replace the last round's, and sit beside the first teachers."""
        pool, num_teachers = committee.vote(), len(committee.members)
        for done in range(self.self_training):
            runtime.progress("self-training", done + 1, self.self_training)
            committee.dismiss(keep=num_teachers)
            views = self.views_.available(STUDENT_VIEWS)
            committee.recruit(views, lambda lesson: [student_head(*lesson, steps)])
            pool = committee.vote()
        return pool

    def _logits(self, coordinates: dict[str, np.ndarray], *pools: Pool) -> list[np.ndarray]:
        # Named tuples come back from a saved model as plain ones.
        sums = [np.tile(offsets, (len(coordinates["own"]), 1)) for _, offsets in pools]
        points = cache(partial(self.views_.points, coordinates))
        for number, (view, heads) in enumerate(self.members_):
            member = Member(View(*view), [Head(*head) for head in heads])
            opinion = member.opinion(points(member.view))
            for logits, (weights, offsets) in zip(sums, pools, strict=True):
                logits += weights[number] * opinion[:, : len(offsets)]
        return sums


def _rows(coordinates: dict[str, np.ndarray], nodes: np.ndarray | slice) -> dict[str, np.ndarray]:
    return {name: view[nodes].astype(np.float32, copy=False) for name, view in coordinates.items()}
