"""The recommended model. docs/recommended.md explains it and measures each part."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.models.base import Model
from srnc_exp.models.recommended.committee import Committee, Lesson, Member
from srnc_exp.models.recommended.groups import new_class_centres
from srnc_exp.models.recommended.heads import Head, student_head, supervised_head
from srnc_exp.models.recommended.mixture import mixture_heads
from srnc_exp.models.recommended.pooling import Pool, cautious, novelty_evidence
from srnc_exp.models.recommended.probabilities import softmax
from srnc_exp.models.recommended.sample import draw_sample, joint_graph
from srnc_exp.models.recommended.views import View, Views
from srnc_exp.search_space import Choice, SearchSpace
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
_BLOCK_ROWS = 20_000
STEPS = (2, 4)
SUP = 1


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
    self_training: int = 1
    label_shift_steps: int = 2
    false_alarms: float = 0.01

    def __post_init__(self) -> None:
        for name, low, high in [
            ("width", 2, 2048),
            ("self_training", 0, 20),
            ("label_shift_steps", 0, 1000),
        ]:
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
        graph = joint_graph(task)
        self._seen[graph] = self.views_.fit(graph, runtime.generator("views"))
        rng = runtime.generator("committee")
        sample = draw_sample(task, graph, rng)
        coordinates = {name: values[sample.nodes] for name, values in self._seen[graph].items()}
        committee = Committee(
            sample,
            lambda view: self.views_.points(coordinates, view),
            task.num_outputs,
            self.weigh_views,
            self.match_shares,
            self.label_shift_steps,
        )
        searching = task.num_trained < task.num_outputs
        pool = self._search(committee, rng) if searching else self._classify(committee)
        pool = self._self_train(committee, pool, STEPS[not searching])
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
            self.group_view_ = View(max(trust, key=trust.__getitem__), 32)
            crowd = {name: values[sample.crowd] for name, values in coordinates.items()}
            points = self.views_.points(crowd, self.group_view_)
            labels = self._probabilities(crowd).argmax(axis=1)
            self.centres_ = new_class_centres(
                points, labels, task.unknown, int(rng.integers(2**31))
            )
            runtime.note("num_new_classes", len(self.centres_))

    def predict(self, graph: Graph) -> Prediction:
        coordinates = self._seen.get(graph) or self.views_.transform(graph)
        blocks = [slice(start, start + _BLOCK_ROWS) for start in range(0, len(graph), _BLOCK_ROWS)]
        probabilities = np.vstack(
            [self._probabilities({k: v[block] for k, v in coordinates.items()}) for block in blocks]
        )
        if self.centres_ is None:
            return Prediction(probabilities)
        clusters = probabilities.argmax(axis=1)
        if len(self.centres_):
            unknown = clusters == probabilities.shape[1] - 1
            points = self.views_.points(coordinates, View(*self.group_view_))
            clusters[unknown] += (points[unknown] @ self.centres_.T).argmax(axis=1)
        return Prediction(probabilities, clusters)

    def _classify(self, committee: Committee) -> Pool:
        def train(lesson: Lesson) -> list[Head]:
            return [supervised_head(lesson.points[lesson.labelled], lesson.targets)]

        committee.recruit(self.views_.available(SUPERVISED_VIEWS), train)
        return committee.vote()

    def _search(self, committee: Committee, rng: np.random.Generator) -> Pool:
        """Mixtures find the new classes: first freely, then held to the shares that were found."""

        def train(lesson: Lesson) -> list[Head]:
            return mixture_heads(lesson.points, lesson.labelled, lesson.targets, lesson.shares, rng)

        def known(lesson: Lesson) -> list[Head]:
            head = supervised_head(lesson.points[lesson.labelled], lesson.targets[:, :-1])
            n = len(head.offsets)
            if SUP == 2:
                return [
                    head._replace(
                        classes=np.c_[np.eye(n) * 0.7, np.full(n, 0.3)].astype(np.float32)
                    )
                ]
            return [
                Head(
                    np.pad(head.weights, ((0, 0), (0, 1))),
                    np.pad(head.offsets, (0, 1), constant_values=2),
                    np.eye(n + 1, dtype=np.float32),
                )
            ]

        for _ in range(1 + self.match_shares):
            committee.dismiss()
            committee.recruit(self.views_.available(MIXTURE_VIEWS), train)
            if SUP and _:
                committee.recruit(self.views_.available(SUPERVISED_VIEWS), known)
            pool = committee.vote()
        return pool

    def _self_train(self, committee: Committee, pool: Pool, steps: int) -> Pool:
        teachers = len(committee.members)
        for _ in range(self.self_training):
            committee.dismiss(keep=teachers)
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
