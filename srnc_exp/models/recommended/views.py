"""Views of the nodes: one embedding, diffused in several ways and cut to several widths.

Which views suit the data is left to validation.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from srnc_exp import runtime
from srnc_exp.models.recommended.diffusion import Landmarks
from srnc_exp.numerics.diffusion import normalised, page_rank
from srnc_exp.numerics.embedding import Embedding, principal_axes
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Labelled

_MOST_ROWS = 10_000  # that a view's axes are learned from
_ENOUGH_ROWS = 20_000  # to draw those and the landmarks from
# Nodes × width. Past the first a view has half precision, and past the second fewer columns.
_MOST_FULL_CELLS, _MOST_CELLS, _NARROWEST = 40_000_000, 320_000_000, 32


class View(NamedTuple):
    diffusion: str  # a name that `Views._diffusions` gives
    width: int | None = None  # leading principal axes; None is all
    whitening: float = 0.0  # 1 would give each axis the same variance


WORDS = View("words")  # sparse, and not reduced: the embedding loses rare words
LABELS = View("labels")  # see `spreading`
FAR = View("far")  # only where the labels are in another graph


class Views(Fitted):
    def __init__(self, width: int, use_edges: bool, use_similarity: bool) -> None:
        self.width, self.use_edges, self.use_similarity = width, use_edges, use_similarity

    def build(self) -> None:
        self.embedding_, self.landmarks_ = Embedding(self.width), Landmarks()

    def fit(
        self, graph: Graph, train: Labelled, rng: np.random.Generator, num_foreign: int = 0
    ) -> dict[str, np.ndarray]:
        """Learn from the graph. Return what `transform` would, or nothing if a part was enough.

        Its first `num_foreign` nodes come from another graph than the rest.
        """
        self.build()
        if (affordable := max(_MOST_CELLS // len(graph), _NARROWEST)) < self.width:
            self.embedding_.width = affordable
            runtime.note("width", affordable)
        self.embedding_.fit(graph.features, graph.features[train.nodes], train.labels, rng)
        self.reaches_far_, self.has_edges_ = num_foreign > 0, graph.edges.nnz > 0
        in_part = not (self.reads_edges or num_foreign) and len(graph) > _ENOUGH_ROWS
        if in_part:
            graph = alone(graph, np.sort(rng.permutation(len(graph))[:_ENOUGH_ROWS]))
        embedded = self._embedded(graph)
        if num_foreign:
            gap = _gap_between_graphs(embedded.astype(np.float32), num_foreign, train)
            self.embedding_.ignore(gap)
            embedded = self._embedded(graph)
        if self.use_similarity:
            self.landmarks_.fit(embedded, rng, len(np.unique(train.labels)))
        sample = rng.permutation(len(graph))[:_MOST_ROWS]
        self.frames_: dict[str, tuple[np.ndarray, ...]] = {}
        diffusions = self._diffusions(graph, embedded)
        for name, diffused in diffusions.items():
            directions = unit_rows(diffused[sample].astype(np.float32))
            centre = directions.mean(axis=0)
            self.frames_[name] = (centre, *principal_axes(directions - centre, self.width))
        self.reads_words_ = len(self.embedding_.counted_) > self.width
        return {} if in_part else self._coordinates(graph, diffusions)

    @property
    def reads_edges(self) -> bool:
        """If not, a node's views follow from its own features."""
        return self.use_edges and self.has_edges_

    def transform(self, graph: Graph) -> dict[str, np.ndarray]:
        """For each diffusion, the nodes' coordinates on its principal axes."""
        return self._coordinates(graph, self._diffusions(graph, self._embedded(graph)))

    def available(self, wanted: Sequence[View]) -> list[View]:
        return [view for view in wanted if view.diffusion in self.frames_]

    def points(self, coordinates: dict[str, np.ndarray], view: View) -> np.ndarray:
        """The nodes as unit vectors."""
        if view in (WORDS, LABELS):
            return coordinates[view.diffusion]
        spreads = self.frames_[view.diffusion][2][: view.width]
        return unit_rows(coordinates[view.diffusion][:, : view.width] / spreads**view.whitening)

    def rotation(self, source: View, target: View) -> np.ndarray:
        """The map from one full view's axes to another's."""
        return self.frames_[source.diffusion][1].T @ self.frames_[target.diffusion][1]

    def _embedded(self, graph: Graph) -> np.ndarray:
        shape = (len(graph), len(self.embedding_.spreads_))
        embedded = np.empty(shape, np.float16 if np.prod(shape) > _MOST_FULL_CELLS else np.float32)
        for rows in blocks("embedding", len(graph)):
            embedded[rows] = self.embedding_.transform(graph.features[rows])
        return embedded

    def _coordinates(self, graph: Graph, diffusions: dict[str, np.ndarray]) -> dict[str, Any]:
        """They overwrite the diffusions, to save memory."""
        coordinates: dict[str, Any] = {}
        for name, diffused in diffusions.items():
            centre, axes, _ = self.frames_[name]
            coordinates[name] = diffused[:, : axes.shape[1]]
            for rows in blocks("views", len(graph)):
                directions = unit_rows(diffused[rows].astype(np.float32))
                coordinates[name][rows] = (directions - centre) @ axes
        if self.reads_words_:
            coordinates["words"] = self.embedding_.words(graph.features)
        return coordinates

    def _diffusions(self, graph: Graph, own: np.ndarray) -> dict[str, np.ndarray]:
        made = {"own": own}
        if self.use_similarity:
            made |= {"similar": np.empty_like(own), "similar_deep": np.empty_like(own)}
            for rows in blocks("similarity", len(own)):
                links = self.landmarks_.links(block := own[rows].astype(np.float32))
                made["similar"][rows] = 0.25 * block + 0.75 * (links @ self.landmarks_.near_)
                made["similar_deep"][rows] = links @ self.landmarks_.far_
        if self.reads_edges:
            # Without the node itself, so that a head can learn that links join unlike classes.
            made["linked"] = _spread(normalised(graph.edges, self_loops=0), own, 0, steps=1)
            step = normalised(graph.edges)
            made["two_hops"] = _spread(step, own, teleport=0, steps=2)
            made["deep"] = _spread(step, own, teleport=0.07, steps=10)
            if self.reaches_far_:
                made["far"] = _spread(step, made["deep"], teleport=0, steps=12)
            if self.use_similarity:
                made["both"] = _spread(step, made["similar"], teleport=0.2, steps=6)
        return made


def alone(graph: Graph, nodes: np.ndarray) -> Graph:
    """The nodes without their edges."""
    return Graph(graph.features[nodes], None, graph.rows[nodes])


def blocks(stage: str, count: int, size: int = 4096) -> Iterator[slice]:
    for start in range(0, count, size):
        yield slice(start, start + size)
        if count > 2 * size:
            runtime.progress(stage, min(start + size, count), count)


def _spread(step: sp.csr_array, start: np.ndarray, teleport: float, steps: int) -> np.ndarray:
    """`page_rank`, of as many columns at a time as memory allows."""
    spread = np.empty_like(start)
    for columns in blocks("diffusion", start.shape[1], max(_MOST_CELLS // 3 // len(start), 16)):
        spread[:, columns] = page_rank(step, start[:, columns].astype(np.float32), teleport, steps)
    return spread


def _gap_between_graphs(embedded: np.ndarray, num_foreign: int, train: Labelled) -> np.ndarray:
    """The difference of two graphs' means, less what other class shares could explain.

    Diffusion averages noise away but not this gap, which would then outweigh the classes.
    """
    gap = embedded[:num_foreign].mean(axis=0) - embedded[num_foreign:].mean(axis=0)
    members = (train.nodes[train.labels == label] for label in np.unique(train.labels))
    means = np.stack([embedded[nodes].mean(axis=0) for nodes in members])
    contrasts = (means[1:] - means[0]).T
    return gap - contrasts @ np.linalg.lstsq(contrasts, gap, rcond=None)[0]
