"""Members whose classes follow the graph's communities, and how much weight they get.

Labels from one corner of a graph mislead the other members and the held-out labels alike. These
members have the loss of SRNC's linear cluster network, but no episodes. SRNC's credit for unseen
changes weighs them.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
import scipy  # which imports `optimize` on first use, so that `predict` starts sooner
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.models import unseen
from srnc_exp.models.doubt import area_under_roc
from srnc_exp.models.recommended.committee import Committee, Lesson
from srnc_exp.models.recommended.heads import Head
from srnc_exp.models.recommended.pooling import Evidence, Pool
from srnc_exp.models.recommended.probabilities import softmax
from srnc_exp.models.recommended.sample import Sample, gathered
from srnc_exp.models.recommended.spreading import spread
from srnc_exp.models.recommended.views import View

# Each member starts from the last one's answer. Unwhitened and from nothing, the first steps follow
# the largest axes alone, and can merge two large classes for good.
VIEWS = (View("deep", 64, 0.3), View("deep", 128))
_MOST_NODES = 50_000  # past which modularity is estimated from half as many edges
_PENALTY = 0.013  # SRNC's, on inputs of unit length
_SHARPNESS = 1.5  # undoes that penalty's shrinking, so that confidence is near accuracy
_TIE = 0.005  # scores this close count about alike, so the weight moves by degrees


def with_communities(
    committee: Committee,
    pool: Pool,
    edges: sp.csr_array,
    points: Callable[[np.ndarray, View], np.ndarray],
    rng: np.random.Generator,
) -> Pool:
    """Recruit the members, and return the widened pool. `points` gives any nodes in a view."""
    nodes, links = _links(edges, rng)
    nothing = np.zeros((len(nodes), len(committee.one_hot)), np.float32)
    answers = deque([nothing] * len(committee.sample.folds))

    def taught(inputs: np.ndarray, lesson: Lesson) -> list[Head]:
        weights = _fitted(inputs, links, lesson, answers.popleft())
        answers.append(inputs @ weights)
        return [Head(_SHARPNESS * weights, nothing[0].copy(), committee.one_hot)]

    for view in VIEWS:
        committee.recruit([view], partial(taught, points(nodes, view)))

    def mixed(weight: float) -> Pool:
        added = np.full(len(VIEWS), weight / len(VIEWS), np.float32)
        return Pool(np.r_[(1 - weight) * pool.weights, added], (1 - weight) * pool.offsets)

    evidence, has_folds = committee.evidence(), len(committee.sample.folds) > 1
    weight = _weight(evidence, mixed, _remoteness(committee.sample, edges) if has_folds else 1)
    runtime.note("community_weight", round(weight, 3))
    pool = mixed(weight)
    # Folds of the training labels are too like each other to say how sure the pool may be.
    return pool if has_folds else _calibrated(pool, evidence)


def _remoteness(sample: Sample, edges: sp.csr_array) -> float:
    """1 if held-out labels lie as far from training labels as the crowd does; 0 if all nearer."""
    seeds = np.zeros((edges.shape[0], len(sample.folds)), np.float32)
    for number, fold in enumerate(sample.folds):
        seeds[sample.nodes[fold.train], number] = 1
    by_fold = [(near[sample.nodes],) for near in spread(edges, seeds).T]
    (held_out,), (crowd,) = (gathered(by_fold, n) for n in (sample.held_out, sample.crowds()))
    return 2 * area_under_roc(crowd, held_out)


def _weight(evidence: Evidence, mixed: Callable[[float], Pool], remoteness: float) -> float:
    held_out, labels, crowd, _ = evidence

    def classes(weight: float) -> list[np.ndarray]:
        return [mixed(weight).logits(opinions).argmax(axis=1) for opinions in (held_out, crowd)]

    held_beliefs, beliefs = (mixed(0).probabilities(opinions) for opinions in (held_out, crowd))
    held_before, before = classes(0)
    credit = unseen.CREDIT * unseen.trust((classes(1)[1] != before)[unseen.surest(beliefs)])
    # Held-out nodes that are easier than the crowd, or nearer to the labels, speak less for it.
    held_doubt, doubt = (unseen.share(1 - each.max(axis=1)) for each in (held_beliefs, beliefs))
    voice = min(1.0, held_doubt / (doubt + 1e-9), remoteness)
    weights = np.linspace(0, 1, 11)
    scores = [
        voice * unseen.share(held == labels)
        + credit * unseen.unseen(held != held_before, wanted != before, voice)
        for held, wanted in map(classes, weights.tolist())
    ]
    return float(softmax(np.array([scores]) / _TIE)[0] @ weights)


def _calibrated(pool: Pool, evidence: Evidence) -> Pool:
    """Sharpened or softened to fit the held-out labels best."""
    logits, rows = pool.logits(evidence.held_out), np.arange(len(evidence.labels))
    scale = max(
        np.geomspace(0.5, 2, 21).tolist(),
        key=lambda scale: np.log(softmax(scale * logits)[rows, evidence.labels]).sum(),
    )
    return Pool(scale * pool.weights, scale * pool.offsets)


def _links(edges: sp.csr_array, rng: np.random.Generator) -> tuple[np.ndarray, sp.csr_array]:
    """Some nodes, and the edges among them: symmetric, with weights that sum to 1."""
    nodes = np.arange(edges.shape[0])
    if len(nodes) > _MOST_NODES:
        drawn = rng.integers(edges.nnz, size=_MOST_NODES // 2)
        ends = np.r_[edges.indptr.searchsorted(drawn, "right") - 1, edges.indices[drawn]]
        nodes, ends = np.unique(ends, return_inverse=True)
        edges = sp.csr_array((edges.data[drawn], tuple(np.split(ends, 2))), (len(nodes),) * 2)
    links = sp.csr_array(edges + edges.T, dtype=np.float32)
    return nodes, links / np.float32(links.sum())


def _fitted(
    points: np.ndarray, links: sp.csr_array, lesson: Lesson, guess: np.ndarray
) -> np.ndarray:
    """Minimise the labels' cross-entropy, with classes weighed alike, less modularity."""
    labelled, targets = lesson.points[lesson.labelled], lesson.targets
    num_classes, degrees = targets.shape[1], links.sum(axis=1)
    importance = targets @ (1 / targets.sum(axis=0).clip(1) / num_classes)[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.astype(np.float32).reshape(-1, num_classes)
        predicted, memberships = softmax(labelled @ weights), softmax(points @ weights)
        pull = links @ memberships - np.outer(degrees, degrees @ memberships)
        modularity = (memberships * pull).sum(axis=1, keepdims=True)
        decay = _PENALTY / num_classes * weights
        value = -(importance * targets * np.log(predicted + 1e-9)).sum() - modularity.sum()
        slope = labelled.T @ (importance * (predicted - targets)) + 2 * decay
        slope -= 2 * points.T @ (memberships * (pull - modularity))
        return float(value + (decay * weights).sum()), slope.ravel().astype(float)

    start = np.linalg.solve(points.T @ points + np.eye(points.shape[1]), points.T @ guess).ravel()
    found = scipy.optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 20}
    ).x
    return found.astype(np.float32).reshape(-1, num_classes)
