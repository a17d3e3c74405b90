"""Views of the nodes: one embedding, diffused in several ways and cut to several widths.

Which views suit the data is left to validation.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from srnc_exp.models.recommended.diffusion import Landmarks, normalised, page_rank
from srnc_exp.models.recommended.embedding import Embedding, principal_axes
from srnc_exp.nn.scaling import unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Graph, Labelled

_MOST_ROWS = 10_000  # that a view's axes are learned from


class View(NamedTuple):
    diffusion: str  # a name that `Views._diffusions` yields
    width: int | None = None  # leading principal axes; None is all
    whitening: float = 0.0  # 1 would give each axis the same variance


WORDS = View("words")  # sparse, and not reduced: the embedding loses rare words


class Views(Fitted):
    reads_words_ = False

    def __init__(self, width: int, use_edges: bool, use_similarity: bool) -> None:
        self.width, self.use_edges, self.use_similarity = width, use_edges, use_similarity

    def build(self) -> None:
        self.embedding_, self.landmarks_ = Embedding(self.width), Landmarks()

    def fit(
        self, graph: Graph, train: Labelled, rng: np.random.Generator, num_foreign: int = 0
    ) -> dict[str, np.ndarray]:
        """Learn from the graph, and return what `transform` would for it.

        Its first `num_foreign` nodes come from another graph than the rest.
        """
        self.build()
        self.embedding_.fit(graph.features, train, rng)
        embedded = self.embedding_.transform(graph.features)
        if num_foreign:
            self.embedding_.ignore(_gap_between_graphs(embedded, num_foreign, train))
            embedded = self.embedding_.transform(graph.features)
        if self.use_similarity:
            self.landmarks_.fit(embedded, rng, len(np.unique(train.labels)))
        sample = rng.permutation(len(graph))[:_MOST_ROWS]
        self.frames_: dict[str, tuple[np.ndarray, ...]] = {}
        coordinates = {}
        for name, diffused in self._diffusions(graph, embedded):
            directions = unit_rows(diffused[sample])
            centre = directions.mean(axis=0)
            self.frames_[name] = (centre, *principal_axes(directions - centre, self.width))
            coordinates[name] = self._coordinates(name, diffused)
        self.reads_words_ = len(self.embedding_.counted_) > self.width
        return coordinates | self._words(graph)

    def transform(self, graph: Graph) -> dict[str, np.ndarray]:
        """For each diffusion, the nodes' coordinates on its principal axes."""
        diffusions = self._diffusions(graph, self.embedding_.transform(graph.features))
        coordinates = {name: self._coordinates(name, diffused) for name, diffused in diffusions}
        return coordinates | self._words(graph)

    def available(self, wanted: Sequence[View]) -> list[View]:
        return [view for view in wanted if view.diffusion in self.frames_]

    def points(self, coordinates: dict[str, np.ndarray], view: View) -> np.ndarray:
        """The nodes as unit vectors."""
        if view == WORDS:
            return coordinates["words"]
        spreads = self.frames_[view.diffusion][2][: view.width]
        return unit_rows(coordinates[view.diffusion][:, : view.width] / spreads**view.whitening)

    def _words(self, graph: Graph) -> dict[str, Any]:
        return {"words": self.embedding_.words(graph.features)} if self.reads_words_ else {}

    def _coordinates(self, name: str, diffused: np.ndarray) -> np.ndarray:
        centre, axes, _ = self.frames_[name]
        return (unit_rows(diffused) - centre) @ axes

    def _diffusions(self, graph: Graph, own: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        yield "own", own
        if self.use_similarity:
            links = self.landmarks_.links(own)
            similar = 0.25 * own + 0.75 * (links @ self.landmarks_.near_)
            yield "similar", similar
            yield "similar_deep", links @ self.landmarks_.far_
        if self.use_edges:
            step = normalised(graph.edges)
            # Without the node itself, so that a head can learn that links join unlike classes.
            yield "linked", normalised(graph.edges, self_loops=0) @ own
            yield "two_hops", step @ (step @ own)
            yield "deep", page_rank(step, own, teleport=0.07, steps=10)
            if self.use_similarity:
                yield "both", page_rank(step, similar, teleport=0.2, steps=6)


def _gap_between_graphs(embedded: np.ndarray, num_foreign: int, train: Labelled) -> np.ndarray:
    """The difference of two graphs' means, less what other class shares could explain.

    Diffusion averages noise away but not this gap, which would then outweigh the classes.
    """
    gap = embedded[:num_foreign].mean(axis=0) - embedded[num_foreign:].mean(axis=0)
    members = (train.nodes[train.labels == label] for label in np.unique(train.labels))
    means = np.stack([embedded[nodes].mean(axis=0) for nodes in members])
    contrasts = (means[1:] - means[0]).T
    return gap - contrasts @ np.linalg.lstsq(contrasts, gap, rcond=None)[0]
