"""The recommended model. docs/recommended.md explains it and measures each part."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.models.recommended.committee import Committee, Lesson, Member
from srnc_exp.models.recommended.groups import grouping_view, new_class_centres
from srnc_exp.models.recommended.heads import Head, student_head, supervised_head
from srnc_exp.models.recommended.mixture import mixture_heads
from srnc_exp.models.recommended.pooling import Pool, cautious, novelty_evidence
from srnc_exp.models.recommended.probabilities import softmax
from srnc_exp.models.recommended.sample import draw_sample, joint_graph
from srnc_exp.models.recommended.views import View, Views
from srnc_exp.models.search_space import Choice, SearchSpace
from srnc_exp.task import Graph, Prediction, Task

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
_CONVINCING = 3.0  # log-likelihood ratio from which new classes are taken to exist
_UNKNOWN_UNSEEN = 0.3
_BLOCK_ROWS = 20_000
_LIMITS = {"width": (2, 2048), "self_training": (0, 20), "label_shift_steps": (0, 1000)}


@dataclass(eq=False)
class Recommended(Model):
    adapts: ClassVar[bool] = True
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
    false_alarms: float = 0.01

    def __post_init__(self) -> None:
        for name, (low, high) in _LIMITS.items():
            value = getattr(self, name)
            require(
                isinstance(value, int) and low <= value <= high,
                f"model.{name} must be a whole number from {low} to {high}, not {value!r}.",
            )
        require(
            isinstance(self.false_alarms, int | float) and 0 <= self.false_alarms < 1,
            f"model.false_alarms must be from 0 to below 1, not {self.false_alarms!r}.",
        )

    def build(self) -> None:
        self.views_ = Views(self.width, self.edge_views, self.similarity_views)
        self._seen: dict[Graph, dict[str, np.ndarray]] = {}

    def fit(self, task: Task) -> None:
        self.build()
        graph, rng = joint_graph(task), runtime.generator("committee")
        sample = draw_sample(task, graph, rng)
        self._seen[graph] = self.views_.fit(
            graph, sample.train, runtime.generator("views"), len(graph) - len(task.target)
        )
        coordinates = _rows(self._seen[graph], sample.nodes)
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
            self._search(committee, rng)
        # With no unknown label to check it, the pool would take these heads' doubt for novelty.
        if not searching or task.validates_unknown:
            train = _supervised_among_known if searching else _supervised
            committee.recruit(self.views_.available(SUPERVISED_VIEWS), train)
        pool = self._self_train(committee, steps=2 if searching else 4)
        if searching and not task.validates_unknown:
            evidence = committee.evidence()
            runtime.note("novelty_evidence", strength := novelty_evidence(pool, evidence))
            if strength < _CONVINCING:
                pool = cautious(pool, evidence, self.false_alarms)

        used = np.flatnonzero(pool.weights)
        self.members_ = [committee.members[number] for number in used]
        self.pool_ = Pool(pool.weights[used], pool.offsets)
        trust = dict.fromkeys(coordinates, 0.0)
        for member, weight in zip(committee.members, pool.weights, strict=True):
            trust[member.view.diffusion] += float(weight)
        runtime.note("view_weights", {name: round(weight, 3) for name, weight in trust.items()})

        self.centres_: np.ndarray | None = None
        if task.open_set:
            self.group_view_ = grouping_view(trust, task.num_outputs)
            crowd = _rows(coordinates, sample.crowd)
            points = self.views_.points(crowd, self.group_view_)
            labels = self._probabilities(crowd).argmax(axis=1)
            self.centres_ = new_class_centres(points, labels, task.unknown, rng)
            runtime.note("num_new_classes", len(self.centres_))

    def predict(self, graph: Graph) -> Prediction:
        """A known node's cluster is its class; the groups of unknown nodes are numbered after."""
        coordinates = self._seen.get(graph) or self.views_.transform(graph)
        blocks = [slice(start, start + _BLOCK_ROWS) for start in range(0, len(graph), _BLOCK_ROWS)]
        probabilities = np.vstack([self._probabilities(_rows(coordinates, b)) for b in blocks])
        if self.centres_ is None:
            return Prediction(probabilities)
        clusters = probabilities.argmax(axis=1)
        if len(self.centres_):
            unknown = clusters == probabilities.shape[1] - 1
            points = self.views_.points(coordinates, View(*self.group_view_))
            clusters[unknown] += (points[unknown] @ self.centres_.T).argmax(axis=1)
        return Prediction(probabilities, clusters)

    def _search(self, committee: Committee, rng: np.random.Generator) -> None:
        """Mixtures find the new classes: first freely, then held to the shares that were found."""

        def mixtures(lesson: Lesson) -> list[Head]:
            return mixture_heads(lesson.points, lesson.labelled, lesson.targets, lesson.shares, rng)

        committee.recruit(self.views_.available(MIXTURE_VIEWS), mixtures)
        if self.match_shares:
            committee.vote()
            committee.dismiss()
            committee.recruit(self.views_.available(MIXTURE_VIEWS), mixtures)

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

    def _probabilities(self, coordinates: dict[str, np.ndarray]) -> np.ndarray:
        # Named tuples come back from a saved model as plain ones.
        weights, offsets = self.pool_
        logits = np.tile(offsets, (len(coordinates["own"]), 1))
        for weight, (view, heads) in zip(weights, self.members_, strict=True):
            member = Member(View(*view), [Head(*head) for head in heads])
            logits += weight * member.opinion(self.views_.points(coordinates, member.view))
        return np.ascontiguousarray(softmax(logits))


def _supervised(lesson: Lesson) -> list[Head]:
    return [supervised_head(lesson.points[lesson.labelled], lesson.targets)]


def _supervised_among_known(lesson: Lesson) -> list[Head]:
    """A head that tells the known classes apart, and gives every node the same odds of unknown."""
    head = supervised_head(lesson.points[lesson.labelled], lesson.targets[:, :-1])
    unknown = np.full(len(head.classes), _UNKNOWN_UNSEEN, np.float32)
    return [head._replace(classes=np.c_[(1 - _UNKNOWN_UNSEEN) * head.classes, unknown])]


def _rows(coordinates: dict[str, np.ndarray], nodes: np.ndarray | slice) -> dict[str, np.ndarray]:
    return {name: values[nodes] for name, values in coordinates.items()}
